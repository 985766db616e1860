import { outsideLink } from "../links.js";

const POST_TEXT = '[data-word-wrap="1"], [data-testid="postText"]';
const THREAD_PREFIX = "postThreadItem-by-";
// A header writes a no-break space before the handle. Display names are trimmed, so none can imitate that.
const HEADER_SPACE = "\u00a0";
const HANDLE = /^\u00a0?\u202a?@([a-z0-9.-]+)\u202c?$/i;

/** The handle or DID that a profile link leads to. @param {Element | null} anchor */
const profileOf = (anchor) => anchor?.getAttribute("href")?.match(/^\/profile\/([^/?#]+)$/)?.[1];

/** The badge follows the time, which ends a header's line. @param {Element} handle */
function endOfLine(handle) {
  let row = handle.parentElement;
  for (let step = 0; row && step < 4; step++, row = row.parentElement) {
    const last = [...row.children].findLast((child) => child.localName !== "factlight-ui");
    if (last && !last.contains(handle)) return row.textContent?.includes("·") ? last : handle;
  }
  return handle;
}

/** @param {Text} text @param {Element} post @returns {Author[]} */
function authorAt(text, post) {
  const parent = text.parentElement;
  const written = text.data.match(HANDLE)?.[1];
  const inHeader = text.data.startsWith(HEADER_SPACE);
  if (!parent || !(written || inHeader) || parent.closest(`${POST_TEXT}, a[href^="http"]`)) return [];
  const anchor = parent.closest("a");
  const linked = profileOf(anchor);
  if (inHeader) {
    // A quoted post's header has no links; an account whose handle has lapsed is linked by its DID.
    const id = written ? (linked ?? written) : linked?.startsWith("did:") && linked;
    return id ? [{ account: `bluesky:${id}`, element: endOfLine(linked && anchor ? anchor : parent) }] : [];
  }
  // The post that a thread is opened on has its handle on a line of its own.
  const isOwn = anchor && linked === written && post.getAttribute("data-testid") === THREAD_PREFIX + written;
  return isOwn ? [{ account: `bluesky:${written}`, element: anchor }] : [];
}

/** @type {FeedSite} */
export const bluesky = {
  posts: `[data-testid^="feedItem-by-"], [data-testid^="${THREAD_PREFIX}"], [data-testid="searchScreen"] div[role="link"]`,
  privateAddress: /^[^/]+\/messages(\/|$)/,
  privateParts: '[data-testid="convoScreen"], [data-testid^="messages"]',
  words: POST_TEXT,

  authors(post) {
    const walker = document.createTreeWalker(post, NodeFilter.SHOW_TEXT);
    /** @type {Map<Element, Author>} */
    const found = new Map();
    while (walker.nextNode()) {
      for (const author of authorAt(/** @type {Text} */ (walker.currentNode), post))
        found.set(author.element, author);
    }
    return [...found.values()];
  },

  links(post) {
    return [...post.querySelectorAll("a")].flatMap((anchor) => {
      const target =
        anchor.hostname === "go.bsky.app" ? new URL(anchor.href).searchParams.get("u") : anchor.href;
      return outsideLink(anchor, target, { card: !anchor.closest(POST_TEXT) });
    });
  },
};
