// One tab's verdict: when to ask for it, and what to do with the answer.

import { pageAddress, whyPrivate } from "../common/addresses.js";
import { isDown } from "../common/errors.js";
import { messageOf } from "../shared/format.js";
import { askWorker } from "../common/messages.js";
import { isTemporary, backOff } from "../content/retry.js";
import { isOtherStory, isSameProse, looksLikeArticle, readProse } from "./prose.js";
import { snapshot } from "./snapshot.js";
import { storyInView } from "./visible.js";

// Pages fill in after they load or navigate, so each is read again after these waits, if it changed.
const RESCAN_MS = [150, 250, 400, 700, 1_000, 1_500, 2_000, 3_000, 5_000, 8_000, 15_000];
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
  /** @type {import("./prose.js").Prose | undefined} What was last sent. */
  #sent;
  /** @type {import("./prose.js").Prose | undefined} A private view, which can stay on screen after the address changes. */
  #privateProse;
  #staleUntil = 0;
  /** Counts checks and navigations, so that a late reply can tell that it is no longer wanted. */
  #generation = 0;
  #rescanRun = 0;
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
      if (!document.hidden && this.state.phase === "skipped") void this.#rescanForAWhile();
    });
  }

  /** @param {Policy} policy */
  follow(policy) {
    this.#policy = policy;
    if (this.state.phase === "done") return void this.#showBanner();
    this.#sent = undefined;
    this.#scan();
    void this.#rescanForAWhile();
  }

  /** @param {boolean} asked Whether the reader asked for it. */
  async check(asked, prose = readProse(this.#root())) {
    const generation = ++this.#generation;
    this.#sent = prose;
    const article = {
      url: this.#url,
      html: snapshot(this.#root(), this.#navigated ? prose.headline : undefined),
    };
    if (this.state.phase !== "done") this.#set({ phase: "checking" });
    for (let failures = 0; generation === this.#generation; failures++) {
      try {
        if (failures) await askWorker("health");
        if (generation !== this.#generation) return;
        // A click covers one attempt, not one at some later time or to some later server.
        const reason = failures && this.#refusalFor(prose);
        if (reason) return this.#set({ phase: "skipped", reason });
        const result = await askWorker("check", { article, asked: asked && !failures });
        if (generation === this.#generation) this.#set({ phase: "done", result });
        return;
      } catch (error) {
        if (generation !== this.#generation) return;
        this.#set(isDown(error) ? { phase: "down" } : { phase: "failed", reason: messageOf(error) });
        if (!isTemporary(error)) return;
        await backOff(failures);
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
    if (whyPrivate(new URL(this.#url))) this.#privateProse = readProse(document.body);
    this.#url = url;
    if (!tidied) {
      this.#staleUntil = performance.now() + STALE_MS;
      this.#leaveStory();
    }
    // The text may have been swapped just before the address.
    void this.#rescanForAWhile(true);
  }

  #leaveStory() {
    this.#generation++;
    this.#navigated = true;
    this.#highlight?.markSentences([]);
    this.#set({ phase: "skipped", reason: "The page is still loading." });
  }

  async #rescanForAWhile(changed = this.#navigated || document.readyState !== "complete" || !this.#sent) {
    const run = ++this.#rescanRun;
    const observer = new MutationObserver(() => (changed = true));
    if (!this.#policy?.feed)
      observer.observe(document, { childList: true, subtree: true, characterData: true });
    for (const wait of RESCAN_MS) {
      await new Promise((done) => setTimeout(done, wait));
      if (run !== this.#rescanRun) break;
      if (changed || this.#staleUntil) this.#scan();
      changed = false;
    }
    observer.disconnect();
  }

  #scan() {
    if (!this.#policy) return;
    const refusal = this.#refusalFor();
    const prose = refusal ? undefined : readProse(this.#root());
    const unchanged = prose && this.#sent && isSameProse(this.#sent, prose);
    if (unchanged && (!this.#staleUntil || performance.now() < this.#staleUntil)) return;
    this.#staleUntil = 0;
    if (prose && this.#sent && isOtherStory(this.#sent, prose)) this.#leaveStory();
    const reason = refusal ?? this.#refusalFor(prose);
    if (!reason) void this.check(false, prose);
    else if (this.state.phase === "skipped" || !this.#sent) {
      this.#generation++;
      this.#sent = undefined;
      this.#set({ phase: "skipped", reason });
    }
  }

  /** Why this page is not sent unasked. @param {import("./prose.js").Prose} [prose] */
  #refusalFor(prose) {
    if (this.#policy?.refusal) return this.#policy.refusal;
    if (this.#policy?.feed)
      return "This is a feed. Accounts with a record get a badge, and known bad links a mark.";
    if (prose && this.#privateProse && isSameProse(this.#privateProse, prose))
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
