// The worker keeps no lasting state: browsers stop it after 30 idle seconds. Each tab holds its own verdict.

import { siteName } from "../common/addresses.js";
import { CallError } from "../common/errors.js";
import { answer, askTab } from "../common/messages.js";
import { setListed } from "../common/settings.js";
import { createMenus, onMenuClick, openCheckWindow } from "./menus.js";
import { policyFor } from "./policy.js";
import { urgently, whenIdle } from "./priority.js";
import { call, restoreIcon } from "./reachability.js";
import { register, registerHourly, registerQuietly, openSetup } from "./setup.js";
import { showTabState } from "./toolbar.js";

/** @typedef {chrome.runtime.MessageSender} Sender */
/** @typedef {typeof requests} Requests */

/** A call that the reader did not ask for; the settings may have changed since the tab last heard.
 * @param {Sender} sender @param {string} path @param {object} body */
async function callAutomatically(sender, path, body) {
  const { refusal } = await policyFor(sender);
  if (refusal) throw new CallError(refusal, 403);
  return call(path, body);
}

const requests = {
  /** @param {void} _ @param {Sender} sender */
  policy: (_, sender) => policyFor(sender),

  /** @returns {Promise<Health>} */
  health: () => call("health"),

  setup: register,
  openSetup,
  openCheckWindow: () => openCheckWindow({}),

  /** @param {{ article: ArticleInput, asked: boolean }} body @param {Sender} sender @returns {Promise<Result>} */
  check: ({ article, asked }, sender) =>
    urgently(asked ? call("check", article) : callAutomatically(sender, "check", article)),

  /** Only a ruling marks a post: its wording alone is too little to accuse its author.
   * @param {string[]} texts @param {Sender} sender @returns {Promise<{ results: (Result | null)[] }>} */
  async debunked(texts, sender) {
    /** @type {{ results: Result[] }} */
    const { results } = await whenIdle(async () => {
      if (!(await policyFor(sender)).postText) throw new CallError("The text of posts is not sent.", 403);
      return call("check/batch", { articles: texts.map((text) => ({ text })) });
    });
    return {
      results: results.map((each) =>
        each.verdict === "likely_false" && each.ground === "ruling" ? each : null,
      ),
    };
  },

  /** @param {string[]} accounts @param {Sender} sender @returns {Promise<{ results: AccountResult[] }>} */
  accounts: (accounts, sender) => callAutomatically(sender, "accounts/lookup", { accounts }),

  /** @param {string[]} urls @param {Sender} sender @returns {Promise<{ results: LinkResult[] }>} */
  links: (urls, sender) => callAutomatically(sender, "links/lookup", { urls }),

  /** The calls that the reader can make from a card in a feed. @param {{ path: string, body?: object }} request */
  callForCard({ path, body }) {
    if (path !== "accounts/lookup" && path !== "feedback")
      throw new CallError("A page may not make this call.", 403);
    return call(path, body);
  },

  /** @param {TabState} state @param {Sender} sender */
  state: (state, sender) => showTabState(sender.tab?.id, state),

  /** @param {void} _ @param {Sender} sender */
  quietSite: (_, sender) => setListed("quietSites", siteName(new URL(sender.url ?? "").hostname), true),
};

answer(requests);

chrome.runtime.onInstalled.addListener(async ({ reason }) => {
  await createMenus();
  if (reason === "install") await chrome.tabs.create({ url: "/pages/welcome.html" });
  await registerHourly();
});
chrome.runtime.onStartup.addListener(() => restoreIcon().then(registerHourly));
chrome.alarms.onAlarm.addListener(registerQuietly);
chrome.contextMenus.onClicked.addListener(onMenuClick);

chrome.storage.local.onChanged.addListener(async (changes) => {
  if (changes.server || changes.token) void registerQuietly();
  const tabs = await chrome.tabs.query({});
  // The browser's own pages have nobody listening.
  await Promise.allSettled(tabs.map(({ id }) => id && askTab(id, "settingsChanged")));
});
