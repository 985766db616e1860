import { messageOf, isDown } from "../common/errors.js";
import { askWorker } from "../common/messages.js";
import { loadSettings } from "../common/settings.js";
import { fill, h, icon } from "../ui/dom.js";
import { byId } from "./page.js";
import { howToStart, missingSteps, upgradeNotice } from "./setup.js";

const RETRY_MS = 3_000;

for (const item of document.querySelectorAll("li")) {
  item.prepend(icon(/** @type {Parameters<typeof icon>[0]} */ (item.dataset.look), 26));
}

let drawn = "";
let timer = 0;

/** Drawing the same thing again would have a screen reader repeat it.
 * @param {string} key @param {import("../ui/dom.js").Child[]} content */
function draw(key, ...content) {
  if (key !== drawn) fill(byId("server"), ...content);
  drawn = key;
}

async function showServer() {
  try {
    const status = await askWorker("setup");
    const running = h("p", {}, h("strong", {}, "Your server is running. "), "Open an article to try it.");
    draw(JSON.stringify(status), running, upgradeNotice(status), missingSteps(status));
  } catch (error) {
    const advice = isDown(error) && howToStart((await loadSettings()).server);
    draw(
      messageOf(error),
      h("div", { className: "notice stack" }, h("strong", {}, messageOf(error)), advice),
    );
    clearTimeout(timer);
    timer = setTimeout(showServer, RETRY_MS);
  }
}

// The steps are done in another tab or in a terminal.
addEventListener("focus", showServer);
await showServer();
