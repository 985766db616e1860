// The worker keeps no state: browsers stop it after 30 idle seconds. Each tab holds its own verdict.

import { siteName } from "../common/addresses.js";
import { CallError } from "../common/errors.js";
import { answer, askTab } from "../common/messages.js";
import { setListed } from "../common/settings.js";
import { createMenus, onMenuClick } from "./menus.js";
import { policyFor } from "./policy.js";
import { call, probe } from "./reachability.js";
import { showTabState } from "./toolbar.js";

/** @typedef {chrome.runtime.MessageSender} Sender */
/** @typedef {typeof requests} Requests */

/** A call that the reader did not ask for; the settings may have changed since the tab last heard.
 * @param {Sender} sender @param {string} path @param {object} body */
async function callUnasked(sender, path, body) {
  const { refusal } = await policyFor(sender);
  if (refusal) throw new CallError(refusal, 403);
  return call(path, body);
}

const requests = {
  /** @param {void} _ @param {Sender} sender */
  policy: (_, sender) => policyFor(sender),

  /** @returns {Promise<Health>} */
  health: () => call("health"),

  /** @param {{ article: ArticleInput, asked: boolean }} body @param {Sender} sender @returns {Promise<Result>} */
  check: ({ article, asked }, sender) =>
    asked ? call("check", article) : callUnasked(sender, "check", article),

  /** @param {string[]} accounts @param {Sender} sender @returns {Promise<{ results: AccountResult[] }>} */
  accounts: (accounts, sender) => callUnasked(sender, "accounts/lookup", { accounts }),

  /** @param {string[]} urls @param {Sender} sender @returns {Promise<{ results: LinkResult[] }>} */
  links: (urls, sender) => callUnasked(sender, "links/lookup", { urls }),

  /** @param {string} account @returns {Promise<AccountResult>} */
  stories: async (account) =>
    (await call("accounts/lookup", { accounts: [account], stories: true })).results[0],

  /** @param {Feedback} feedback */
  feedback: (feedback) => call("feedback", feedback),

  /** @param {TabState} state @param {Sender} sender */
  state: (state, sender) => showTabState(sender.tab?.id, state),

  /** @param {void} _ @param {Sender} sender */
  quietSite: (_, sender) => setListed("quietSites", siteName(new URL(sender.url ?? "").hostname), true),
};

answer(requests);

chrome.runtime.onInstalled.addListener(async ({ reason }) => {
  await createMenus();
  if (reason === "install") await chrome.tabs.create({ url: "/pages/welcome.html" });
});
chrome.runtime.onStartup.addListener(probe);
chrome.alarms.onAlarm.addListener(probe);
chrome.contextMenus.onClicked.addListener(onMenuClick);

chrome.storage.local.onChanged.addListener(async () => {
  const tabs = await chrome.tabs.query({});
  // The browser's own pages have nobody listening.
  await Promise.allSettled(tabs.map(({ id }) => id && askTab(id, "settingsChanged")));
});
