import { isDown } from "../common/errors.js";
import { messageOf } from "../shared/format.js";
import { askWorker } from "../common/messages.js";
import { loadSettings } from "../common/settings.js";
import { byId, el, fill } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import "./page.js";
import { howToStart, missingSteps, upgradeNotice } from "./setup.js";

const RETRY_MS = 3_000;

for (const item of document.querySelectorAll("li")) {
  item.prepend(icon(/** @type {Parameters<typeof icon>[0]} */ (item.dataset.icon), 26));
}

let drawn = "";
let timer = 0;

/** Drawing the same thing again would have a screen reader repeat it.
 * @param {string} key @param {import("../shared/dom.js").Child[]} content */
function draw(key, ...content) {
  if (key !== drawn) fill(byId("server"), ...content);
  drawn = key;
}

async function showServer() {
  try {
    const status = await askWorker("setup");
    const running = el("p", el("strong", "Your server is running. "), "Open an article to try it.");
    draw(JSON.stringify(status), running, upgradeNotice(status), missingSteps(status));
  } catch (error) {
    const advice = isDown(error) && howToStart((await loadSettings()).server);
    draw(messageOf(error), el("div.notice.stack", el("strong", messageOf(error)), advice));
    clearTimeout(timer);
    timer = setTimeout(showServer, RETRY_MS);
  }
}

// The steps are done in another tab or in a terminal.
addEventListener("focus", showServer);
await showServer();
