import { siteName } from "../common/addresses.js";
import { isDown } from "../common/errors.js";
import { askTab, askWorker } from "../common/messages.js";
import { loadSettings, setListed } from "../common/settings.js";
import { action, byId, el, fill } from "../shared/dom.js";
import "./page.js";
import { heading, report, serverDown } from "./report.js";
import { missingSteps, upgradeNotice } from "./setup.js";

const RETRY_MS = 2_000;

const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
const tabId = tab?.id ?? chrome.tabs.TAB_ID_NONE;
const status = el("p", { role: "status" });
let down = false;
let drawn = "";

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

/** @param {TabState | undefined} state @param {Settings} settings */
function view(state, settings) {
  if (state?.phase === "done") {
    const marker = el("div.stack", el("div", action("Mark them in the page", markSentences, status)), status);
    return [
      ...(down ? serverDown(settings.server) : []),
      report(state.result, { recheck: check, belowSentences: marker }),
      el("div", action("Recheck", check, status)),
    ];
  }
  if (down) return serverDown(settings.server);
  if (!state)
    return [
      heading("not_checked", "Not checked"),
      el("p", "Factlight cannot read this tab. If it is a web page, reload it."),
    ];
  if (state.phase === "checking") return [heading("idle", "Checking…")];
  const reason = "reason" in state ? state.reason : "The server is back.";
  return [
    heading(state.phase === "failed" ? "down" : "not_checked", "Not checked"),
    el("p", reason),
    el("div", action("Check this page", check, status)),
  ];
}

/** @param {string} host @param {boolean} isMastodon @param {Settings} settings */
function siteSwitch(host, isMastodon, settings) {
  const box = el("input", {
    type: "checkbox",
    checked: isMastodon ? settings.mastodonServers.includes(host) : !settings.quietSites.includes(host),
    onchange: () =>
      isMastodon
        ? setListed("mastodonServers", host, box.checked)
        : setListed("quietSites", host, !box.checked),
  });
  return el("label", box, ` ${isMastodon ? "Badges" : "Banners"} on ${host}`);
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
  const setup = await askWorker("setup").catch((error) => (isDown(error) ? "down" : null));
  down = setup === "down";
  if (setup && setup !== "down") {
    fill(byId("upgrade"), upgradeNotice(setup));
    fill(byId("missing"), missingSteps(setup));
  }
  await draw();
  if (down) setTimeout(watchServer, RETRY_MS);
}

byId("paste").addEventListener("click", () => askWorker("openCheckWindow"));
byId("options").addEventListener("click", () => chrome.runtime.openOptionsPage());
chrome.runtime.onMessage.addListener(({ type, body }, sender) => {
  if (type === "state" && sender.tab?.id === tabId)
    void (body.phase === "down" && !down ? watchServer() : draw());
});
await draw();
await watchServer();
