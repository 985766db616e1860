// One tab's verdict: when to ask for it, and what to do with the answer.

import { pageAddress, whyPrivate } from "../common/addresses.js";
import { isDown } from "../common/errors.js";
import { messageOf } from "../shared/format.js";
import { askWorker } from "../common/messages.js";
import { isPassing, pause } from "../content/retry.js";
import { isOtherStory, isSameProse, looksLikeArticle, readProse } from "./article-test.js";
import { snapshot } from "./snapshot.js";
import { storyInView } from "./visible.js";

// Pages fill in after they load or navigate, so each is looked at again after these waits, if it changed.
const LOOKS_MS = [150, 250, 400, 700, 1_000, 1_500, 2_000, 3_000, 5_000, 8_000, 15_000];
// How long a new address may show the last article before we take it to be the same one.
const STALE_MS = 3_000;
const QUERY = /\?[^#]*/g;

export class ArticleWatcher {
  /** @type {TabState} */
  state = { phase: "skipped", reason: "The page is still loading." };
  /** @type {Policy | undefined} */
  #policy;
  #url = pageAddress(location.href);
  #navigated = false;
  /** @type {import("./article-test.js").Prose | undefined} What was last sent. */
  #sent;
  /** @type {import("./article-test.js").Prose | undefined} A private view, which can outstay its address. */
  #withheld;
  #staleUntil = 0;
  /** Counts checks and navigations, so that a late reply can tell that it is no longer wanted. */
  #turn = 0;
  #watch = 0;
  /** @type {typeof import("./banner.js") | undefined} */
  #banner;
  /** @type {typeof import("./highlight.js") | undefined} */
  #highlight;

  constructor() {
    navigation.addEventListener("currententrychange", (event) => this.#onNavigation(event.navigationType));
    // The browser forgets the icon of a page that it keeps for the Back button.
    addEventListener("pageshow", (event) => event.persisted && this.#set(this.state));
    // Some pages opened in the background draw nothing until they are looked at.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.state.phase === "skipped") void this.#keepLooking();
    });
  }

  /** @param {Policy} policy */
  follow(policy) {
    this.#policy = policy;
    if (this.state.phase === "done") return void this.#showBanner();
    this.#sent = undefined;
    this.#look();
    void this.#keepLooking();
  }

  /** @param {boolean} asked Whether the reader asked for it. */
  async check(asked, prose = readProse(this.#root())) {
    const turn = ++this.#turn;
    this.#sent = prose;
    const article = {
      url: this.#url,
      html: snapshot(this.#root(), this.#navigated ? prose.headline : undefined),
    };
    if (this.state.phase !== "done") this.#set({ phase: "checking" });
    for (let failures = 0; turn === this.#turn; failures++) {
      try {
        if (failures) await askWorker("health");
        if (turn !== this.#turn) return;
        // A click covers one attempt, not one at some later time or to some later server.
        const reason = failures && this.#whyNot(prose);
        if (reason) return this.#set({ phase: "skipped", reason });
        const result = await askWorker("check", { article, asked: asked && !failures });
        if (turn === this.#turn) this.#set({ phase: "done", result });
        return;
      } catch (error) {
        if (turn !== this.#turn) return;
        this.#set(isDown(error) ? { phase: "down" } : { phase: "failed", reason: messageOf(error) });
        if (!isPassing(error)) return;
        await pause(failures);
      }
    }
  }

  /** @returns {Promise<number>} How many were found in the page. */
  async markSentences() {
    this.#highlight ??= await import("./highlight.js");
    return this.#highlight.markSentences(this.state.phase === "done" ? this.state.result.sentences : []);
  }

  #root() {
    return (this.#navigated && storyInView()) || document.body;
  }

  /** @param {string | null} kind */
  #onNavigation(kind) {
    const url = pageAddress(location.href);
    if (url === this.#url) return;
    // Many sites tidy their address just after loading; the verdict stands unless the text changes too.
    const tidied = kind === "replace" && url.replace(QUERY, "") === this.#url.replace(QUERY, "");
    if (whyPrivate(new URL(this.#url))) this.#withheld = readProse(document.body);
    this.#url = url;
    if (!tidied) {
      this.#staleUntil = performance.now() + STALE_MS;
      this.#leaveStory();
    }
    // The text may have been swapped just before the address.
    void this.#keepLooking(true);
  }

  #leaveStory() {
    this.#turn++;
    this.#navigated = true;
    this.#highlight?.markSentences([]);
    this.#set({ phase: "skipped", reason: "The page is still loading." });
  }

  async #keepLooking(changed = this.#navigated || document.readyState !== "complete" || !this.#sent) {
    const watch = ++this.#watch;
    const observer = new MutationObserver(() => (changed = true));
    if (!this.#policy?.feed)
      observer.observe(document, { childList: true, subtree: true, characterData: true });
    for (const wait of LOOKS_MS) {
      await new Promise((done) => setTimeout(done, wait));
      if (watch !== this.#watch) break;
      if (changed || this.#staleUntil) this.#look();
      changed = false;
    }
    observer.disconnect();
  }

  #look() {
    if (!this.#policy) return;
    const refusal = this.#whyNot();
    const prose = refusal ? undefined : readProse(this.#root());
    const unchanged = prose && this.#sent && isSameProse(this.#sent, prose);
    if (unchanged && (!this.#staleUntil || performance.now() < this.#staleUntil)) return;
    this.#staleUntil = 0;
    if (prose && this.#sent && isOtherStory(this.#sent, prose)) this.#leaveStory();
    const reason = refusal ?? this.#whyNot(prose);
    if (!reason) void this.check(false, prose);
    else if (this.state.phase === "skipped" || !this.#sent) {
      this.#turn++;
      this.#sent = undefined;
      this.#set({ phase: "skipped", reason });
    }
  }

  /** Why this page is not sent unasked. @param {import("./article-test.js").Prose} [prose] */
  #whyNot(prose) {
    if (this.#policy?.refusal) return this.#policy.refusal;
    if (this.#policy?.feed)
      return "This is a feed. Accounts with a record get a badge, and known bad links a mark.";
    if (prose && this.#withheld && isSameProse(this.#withheld, prose))
      return "A personal page is still showing.";
    const isOther = prose && !looksLikeArticle(prose);
    return whyPrivate(location) ?? (isOther ? "This page does not look like an article." : null);
  }

  /** @param {TabState} state */
  #set(state) {
    const staysIdle = state.phase === "skipped" && this.state.phase === "skipped";
    this.state = state;
    if (staysIdle) return;
    askWorker("state", state).catch(() => {});
    void this.#showBanner();
  }

  #warning() {
    const result = this.state.phase === "done" && this.#policy?.banner ? this.state.result : null;
    return result?.verdict === "likely_false" || result?.verdict === "satire" ? result : null;
  }

  async #showBanner() {
    if (this.#warning()) this.#banner ??= await import("./banner.js");
    this.#banner?.showBanner(this.#warning());
  }
}
