import { messageOf, isDown } from "../common/errors.js";
import { askWorker } from "../common/messages.js";
import { loadSettings } from "../common/settings.js";
import { fill, h, icon } from "../ui/dom.js";
import { byId } from "./page.js";
import { howToStart } from "./report.js";

const RETRY_MS = 3_000;

for (const item of document.querySelectorAll("li")) {
  item.prepend(icon(/** @type {Parameters<typeof icon>[0]} */ (item.dataset.look), 26));
}

async function showServer(said = false) {
  try {
    await askWorker("health");
    fill(
      byId("server"),
      h("p", {}, h("strong", {}, "Your server is running. "), "Open an article to try it."),
    );
  } catch (error) {
    const advice = isDown(error) && howToStart((await loadSettings()).server);
    if (!said) fill(byId("server"), h("strong", {}, messageOf(error)), advice);
    setTimeout(showServer, RETRY_MS, true);
  }
}

await showServer();
