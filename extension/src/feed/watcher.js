// Keeps a feed marked. A post is read afresh whenever it changes, since feeds reuse elements.

import { askWorker } from "../common/messages.js";
import { NAME_PACE, TEXT_PACE, Lookups } from "./lookups.js";
import { badgeMark, claimMark, linkMark, PostMarks } from "./marks.js";
import { placeMarks } from "./placement.js";
import { bluesky } from "./sites/bluesky.js";
import { mastodon } from "./sites/mastodon.js";
import { x } from "./sites/x.js";
import { wordsOf } from "./words.js";

const SITES = { x, bluesky, mastodon };
const RENEW_MS = 20_000;
const FRAME_BUDGET_MS = 6;
// Some feeds never drop a post, so beyond this many only those near the screen keep their marks.
const MAX_POSTS = 60;

/** @param {keyof typeof SITES} name @param {boolean} withText Whether posts' words may be sent.
 * @param {AbortSignal} signal Stops it and takes every mark away. */
export function watchFeed(name, withText, signal) {
  const site = SITES[name];
  /** @type {Map<Element, PostMarks>} */
  const tracked = new Map();
  /** @type {Set<Element>} */
  const changed = new Set();
  /** @type {WeakSet<Element>} */
  const nearScreen = new WeakSet();
  /** @type {WeakSet<Element>} Shared in private messages, which can stay on screen after the address changes. */
  const privatePosts = new WeakSet();
  const inMessages = () => site.privateAddress.test(location.host + location.pathname);
  let frame = 0;

  /** @param {Iterable<Element>} posts */
  function markDirty(posts) {
    for (const post of posts) changed.add(post);
    if (changed.size) frame ||= requestAnimationFrame(paint);
  }
  const markAllDirty = () => document.hidden || markDirty(tracked.keys());
  const accounts = new Lookups((keys) => askWorker("accounts", keys), NAME_PACE, markAllDirty, signal);
  const links = new Lookups((keys) => askWorker("links", keys), NAME_PACE, markAllDirty, signal);
  const rulings = new Lookups((keys) => askWorker("debunked", keys), TEXT_PACE, markAllDirty, signal);

  /** Nothing in a private message is looked up: not its words, its links or its people. @param {Element} post */
  function marksFor(post) {
    if (inMessages() || privatePosts.has(post)) return [];
    /** @param {{ element: Element }} part */
    const isPublic = ({ element }) => !element.closest(site.privateParts);
    return [
      ...site
        .authors(post)
        .filter(isPublic)
        .map((author) => badgeMark(author, accounts.get(author.account))),
      ...site
        .links(post)
        .filter(isPublic)
        .map((link) => linkMark(link, links.get(link.url))),
      ...(withText ? wordsOf(post, site.words) : [])
        .filter(isPublic)
        .map((words) => claimMark(words, rulings.get(words.text))),
    ].filter((mark) => mark !== null);
  }

  function paint() {
    frame = 0;
    const deadline = performance.now() + FRAME_BUDGET_MS;
    const shown = [];
    for (const post of changed) {
      if (performance.now() > deadline) break;
      changed.delete(post);
      const marks = tracked.get(post);
      if (marks) shown.push(...marks.show(marksFor(post)));
    }
    placeMarks(shown);
    markDirty([]);
  }

  // A post's marks follow its text when a picture loads or the column narrows.
  const sizes = new ResizeObserver((entries) => markDirty(entries.map(({ target }) => target)));

  /** @param {Element} post */
  function release(post) {
    tracked.get(post)?.show([]);
    tracked.delete(post);
    changed.delete(post);
    sizes.unobserve(post);
  }

  /** @param {Element} post */
  function track(post) {
    if (tracked.has(post)) return;
    const spare = tracked.size >= MAX_POSTS && [...tracked.keys()].find((other) => !nearScreen.has(other));
    if (spare) release(spare);
    tracked.set(post, new PostMarks());
    sizes.observe(post);
    markDirty([post]);
  }

  const screen = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting && target.isConnected) {
          nearScreen.add(target);
          track(target);
        } else nearScreen.delete(target);
      }
    },
    { rootMargin: "600px 0px" },
  );

  /** @param {Node} node */
  const postsIn = (node) =>
    node instanceof Element
      ? [...(node.matches(site.posts) ? [node] : []), ...node.querySelectorAll(site.posts)]
      : [];

  /** A quoted post is read as part of the one around it. @param {Node} node */
  function discover(node) {
    for (const post of postsIn(node)) {
      if (post.parentElement?.closest(site.posts)) continue;
      if (inMessages()) privatePosts.add(post);
      screen.observe(post);
      if (tracked.size < MAX_POSTS) track(post);
    }
  }

  const mutations = new MutationObserver((records) => {
    for (const { target, addedNodes, removedNodes } of records) {
      for (const post of [...removedNodes].flatMap(postsIn)) {
        screen.unobserve(post);
        release(post);
      }
      for (const node of addedNodes) if (node.isConnected) discover(node);
      for (let node = /** @type {Node | null} */ (target); node; node = node.parentNode) {
        if (node instanceof Element && tracked.has(node)) markDirty([node]);
      }
    }
  });
  mutations.observe(document, {
    childList: true,
    subtree: true,
    characterData: true,
    attributeFilter: ["href", "title", "data-testid", "aria-label"],
  });
  discover(document.documentElement);

  const timer = setInterval(markAllDirty, RENEW_MS);
  document.addEventListener("visibilitychange", markAllDirty, { signal });
  navigation.addEventListener("currententrychange", markAllDirty, { signal });
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    mutations.disconnect();
    screen.disconnect();
    [...tracked.keys()].forEach(release);
  });
}
