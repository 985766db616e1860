import { iconFor, ICONS, STROKE_WIDTH } from "../shared/icons.js";

/** @typedef {import("../shared/icons.js").IconName} IconName */

const DOWN_TITLE = "Factlight: the server is not answering";

/** @param {IconName} name @param {number} size */
function draw(name, size) {
  const { colour, shape, glyph } = ICONS[name];
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(size, size).getContext("2d")
  );
  pen.scale(size / 24, size / 24);
  Object.assign(pen, {
    fillStyle: colour,
    strokeStyle: "#fff",
    lineWidth: STROKE_WIDTH,
    lineCap: "round",
    lineJoin: "round",
  });
  pen.fill(new Path2D(shape));
  pen.stroke(new Path2D(glyph));
  return pen.getImageData(0, 0, size, size);
}

/**
 * Icons are drawn, since files load at their own pace and an older verdict could land on a newer one.
 * @param {number | undefined} tabId @param {IconName} name @param {string} title
 */
async function show(tabId, name, title) {
  const imageData = { 16: draw(name, 16), 32: draw(name, 32) };
  // The tab may have closed meanwhile.
  await Promise.allSettled([
    chrome.action.setIcon({ tabId, imageData }),
    chrome.action.setTitle({ tabId, title }),
  ]);
}

/** The icon of every tab that has no verdict of its own. @param {boolean} down */
export function showServerState(down) {
  return down ? show(undefined, "down", DOWN_TITLE) : show(undefined, "idle", "Factlight");
}

/** Draws the reader to the popup, which says how to update. @param {boolean} outdated */
export function showOutdated(outdated) {
  return chrome.action.setBadgeText({ text: outdated ? "!" : "" });
}

/** @param {number | undefined} tabId @param {TabState} state */
export function showTabState(tabId, state) {
  switch (state.phase) {
    case "done": {
      const name = iconFor(state.result);
      return show(tabId, name === "not_checked" ? "idle" : name, `Factlight: ${state.result.headline}`);
    }
    case "down":
      return show(tabId, "down", DOWN_TITLE);
    case "failed":
      return show(tabId, "down", `Factlight: ${state.reason}`);
    default:
      return show(tabId, "idle", "Factlight");
  }
}
