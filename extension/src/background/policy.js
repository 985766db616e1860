import { isOnSite, siteName } from "../common/addresses.js";
import { allows, loadSettings } from "../common/settings.js";

/** @param {string} host @param {Settings} settings @returns {Policy["feed"]} */
function feedOn(host, settings) {
  if (isOnSite(host, "x.com") || isOnSite(host, "twitter.com")) return "x";
  if (host === "bsky.app") return "bluesky";
  return settings.mastodonServers.includes(host) ? "mastodon" : null;
}

/** @param {chrome.runtime.MessageSender} sender @returns {Promise<Policy>} */
export async function policyFor({ tab, url }) {
  const settings = await loadSettings();
  const host = siteName(new URL(url ?? "").hostname);
  let refusal = null;
  if (tab?.incognito) refusal = "Nothing is sent from a private window unless you ask.";
  else if (!allows(settings, "automatic"))
    refusal = "Automatic checks are off. You can turn them on in the options.";
  return {
    refusal,
    banner: !settings.quietSites.includes(host),
    feed: feedOn(host, settings),
    postText: !refusal && allows(settings, "postText"),
  };
}
