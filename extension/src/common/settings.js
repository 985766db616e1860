import { isLoopback } from "./addresses.js";

/** @type {Settings} */
export const DEFAULTS = {
  server: "http://127.0.0.1:8765",
  token: "",
  automatic: {},
  postText: {},
  quietSites: [],
  mastodonServers: [],
};

/** @returns {Promise<Settings>} */
export async function loadSettings() {
  return { ...DEFAULTS, ...(await chrome.storage.local.get()) };
}

/** Local storage, not synced: the token must not travel to the browser's maker. @param {Partial<Settings>} changes */
export function saveSettings(changes) {
  return chrome.storage.local.set(changes);
}

/** Pages and posts go to another machine only once the reader has said so.
 * @param {Settings} settings @param {"automatic" | "postText"} choice */
export function allows(settings, choice) {
  return settings[choice][settings.server] ?? isLoopback(new URL(settings.server).hostname);
}

/** @param {"quietSites" | "mastodonServers"} list @param {string} host @param {boolean} listed */
export async function setListed(list, host, listed) {
  const others = (await loadSettings())[list].filter((entry) => entry !== host);
  await saveSettings({ [list]: listed ? [...others, host].sort() : others });
}
