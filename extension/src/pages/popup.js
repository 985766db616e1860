import { siteName } from "../common/addresses.js";
import { isDown, messageOf } from "../common/errors.js";
import { askTab, askWorker } from "../common/messages.js";
import { loadSettings, setListed } from "../common/settings.js";
import { button, fill, h } from "../ui/dom.js";
import { byId } from "./page.js";
import { heading, report, serverDown } from "./report.js";
import { lookForSharers } from "./sharers.js";

const RETRY_MS = 2_000;

const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
const tabId = tab?.id ?? chrome.tabs.TAB_ID_NONE;
const status = h("p", { role: "status" });
let down = false;
let drawn = "";

/** A button that is busy while its work runs, and then says how it went.
 * @param {string} label @param {() => Promise<string | void>} work @param {string} [title] */
function action(label, work, title = "") {
  const control = button(
    label,
    async () => {
      if (control.ariaDisabled) return;
      control.ariaDisabled = "true";
      fill(status, (await work().catch(messageOf)) ?? "");
      control.ariaDisabled = null;
    },
    { title },
  );
  return control;
}

/** The tab reports its new state by itself; its reply can wait for as long as the server is away. */
async function check() {
  askTab(tabId, "check").catch(() => {});
}

async function markSentences() {
  const count = await askTab(tabId, "markSentences");
  return count
    ? `Marked ${count} in the page. They weighed most; that does not make them false.`
    : "The page no longer shows them.";
}

/** @param {string} url */
async function findSharers(url) {
  const outcome = await lookForSharers(url, (message) => fill(status, message));
  await check();
  return outcome;
}

/** @param {Result} result */
function actionsFor({ sentences, url }) {
  return h(
    "div",
    { className: "row" },
    sentences.length > 0 && action("Mark key sentences", markSentences),
    url && action("Look for sharers", () => findSharers(url), "Asks Bluesky and Mastodon about this address"),
    action("Recheck", check),
  );
}

/** @param {TabState | undefined} state @param {Settings} settings */
function view(state, settings) {
  if (state?.phase === "done")
    return [
      ...(down ? serverDown(settings.server) : []),
      ...report(state.result, actionsFor(state.result), status),
    ];
  if (down) return serverDown(settings.server);
  if (!state)
    return [
      heading("not_checked", "Not checked"),
      h("p", {}, "Factlight cannot read this tab. If it is a web page, reload it."),
    ];
  if (state.phase === "checking") return [heading("not_checked", "Checking…")];
  const reason = "reason" in state ? state.reason : "The server is back.";
  return [
    heading(state.phase === "failed" ? "down" : "not_checked", "Not checked"),
    h("p", {}, reason),
    h("div", {}, action("Check this page", check)),
  ];
}

/** @param {string} host @param {boolean} isMastodon @param {Settings} settings */
function siteSwitch(host, isMastodon, settings) {
  const box = h("input", {
    type: "checkbox",
    checked: isMastodon ? settings.mastodonServers.includes(host) : !settings.quietSites.includes(host),
    onchange: () =>
      isMastodon
        ? setListed("mastodonServers", host, box.checked)
        : setListed("quietSites", host, !box.checked),
  });
  return h("label", {}, box, ` ${isMastodon ? "Badges" : "Banners"} on ${host}`);
}

async function draw() {
  const settings = await loadSettings();
  const page = await askTab(tabId, "state").catch(() => undefined);
  // Drawing the same thing again would empty a half-written report.
  const key = JSON.stringify([page, down]);
  if (key === drawn) return;
  drawn = key;
  fill(byId("report"), ...view(page?.state, settings));
  fill(byId("site"), page && siteSwitch(siteName(page.host), page.isMastodon, settings));
}

async function watchServer() {
  down = await askWorker("health").then(() => false, isDown);
  await draw();
  if (down) setTimeout(watchServer, RETRY_MS);
}

byId("options").addEventListener("click", () => chrome.runtime.openOptionsPage());
chrome.runtime.onMessage.addListener(({ type, body }, sender) => {
  if (type === "state" && sender.tab?.id === tabId)
    void (body.phase === "down" && !down ? watchServer() : draw());
});
await draw();
await watchServer();
