// Marks take no room in the page, so each is moved to its spot by measurement.

const SIZE = 20;
const CARD_INSET = 8;
const NARROWEST_LABEL = 150;

/** The last line of an element's text, as far as the page shows it. @param {Element} element */
function textEnd(element) {
  const box = [...element.getClientRects()].at(-1) ?? element.getBoundingClientRect();
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const range = new Range();
  let line = box;
  while (walker.nextNode()) {
    if (!walker.currentNode.textContent?.trim()) continue;
    range.selectNodeContents(walker.currentNode);
    const last = [...range.getClientRects()].at(-1);
    // Sites hide the tail of a long address in a box with no size.
    if (last?.width && last.height > 4) line = last;
  }
  return { x: Math.min(line.right, box.right), y: line.top + line.height / 2 };
}

/** @param {import("./marks.js").ShownMark} shown
 * @returns {{ x: number, y: number, room?: number }} The mark's top left corner, and the width left for a label. */
function spotFor({ mark, host }) {
  if (mark.card) {
    const box = mark.element.getBoundingClientRect();
    return { x: box.left + CARD_INSET, y: box.top + CARD_INSET };
  }
  const { x, y } = textEnd(mark.element);
  if (mark.kind === "badge") return { x: x + 2, y: y - SIZE / 2 };
  const edge = host.parentElement?.getBoundingClientRect().right ?? Infinity;
  if (mark.kind === "claim") {
    const afterLinkMark = mark.element.querySelector("factlight-ui") ? SIZE : 0;
    const left = Math.min(x + 6 + afterLinkMark, edge - SIZE);
    return { x: left, y: y - SIZE / 2, room: edge - left - CARD_INSET };
  }
  // Where words or the edge follow a link, the mark covers the link's own tail instead.
  const crowded = /^[^\n]*?\S/.test(host.nextSibling?.textContent ?? "") || x + SIZE > edge;
  return { x: crowded ? x - SIZE + 2 : x, y: y - SIZE / 2 };
}

/** Measures them all before moving any, so that the page is laid out once. @param {import("./marks.js").ShownMark[]} marks */
export function placeMarks(marks) {
  const moves = marks.map((shown) => ({
    shown,
    spot: spotFor(shown),
    origin: shown.host.getBoundingClientRect(),
  }));
  for (const { shown, spot, origin } of moves) {
    shown.control.style.left = `${Math.round(spot.x - origin.left)}px`;
    shown.control.style.top = `${Math.round(spot.y - origin.top)}px`;
    if (spot.room === undefined) continue;
    const labelled = shown.control.classList.toggle("labelled", spot.room >= NARROWEST_LABEL);
    shown.control.style.maxWidth = labelled ? `${Math.floor(spot.room)}px` : "";
  }
}
