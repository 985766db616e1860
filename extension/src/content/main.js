import { ArticleWatcher } from "../article/watcher.js";
import { answer, askWorker } from "../common/messages.js";

/** @typedef {typeof requests} Requests */

const article = new ArticleWatcher();
/** @type {AbortController | undefined} */
let feed;

async function applySettings() {
  const policy = await askWorker("policy");
  if (document.readyState === "loading") {
    await new Promise((done) => document.addEventListener("readystatechange", done, { once: true }));
  }
  article.follow(policy);
  feed?.abort();
  if (!policy.feed || policy.refusal) return;
  const { signal } = (feed = new AbortController());
  const { watchFeed } = await import("../feed/watcher.js");
  if (!signal.aborted) watchFeed(policy.feed, policy.postText, signal);
}

const requests = {
  state: () => ({
    state: article.state,
    host: location.hostname,
    isMastodon: Boolean(document.querySelector("#mastodon")),
  }),
  check: () => article.check(true),
  markSentences: () => article.markSentences(),
  selection: () => getSelection()?.toString() ?? "",
  /** @param {string} address */
  picture: async (address) => (await import("./picture.js")).readPicture(address),
  settingsChanged: applySettings,
};

answer(requests);

// A page that the browser loads ahead of a click is not being read yet.
if ("prerendering" in document && document.prerendering) {
  document.addEventListener("prerenderingchange", applySettings, { once: true });
} else {
  void applySettings();
}
