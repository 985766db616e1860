import { outsideLink } from "../links.js";

const AUTHOR = "a.status__display-name, a.detailed-status__display-name";
// The redesigned header has no classes to go by. Its last link to the account is the handle.
const REDESIGNED_AUTHOR = 'header p:last-child > a[data-hover-card-account][title^="@"]';
const NOT_AUTHOR = ".status__prepend, .status__content";
const CARD = ".status-card";
const LINK = `.status__content a:not(.mention, .hashtag), a.unhandled-link, a${CARD}, ${CARD} a${CARD}__content`;
// The redesign generates its class names, around a fixed word.
const PRIVATE_MENTION = `.status-direct, .detailed-status-direct, .status__wrapper-direct, .conversation,
  [class*="isMessage"]`;

/** @type {string | undefined} */
let domain;

/** Local accounts are written without their domain, which need not be the one that serves the page. */
function localDomain() {
  domain ??= document.querySelector("#initial-state")?.textContent?.match(/"domain":"([\w.-]+)"/)?.[1];
  return domain ?? location.hostname;
}

/** @param {Element} anchor @returns {Author[]} */
function authorAt(anchor) {
  const written = anchor.querySelector(".display-name__account")?.textContent ?? anchor.getAttribute("title");
  const [, user, host] = written?.trim().match(/^@([^@\s]+)(?:@([^@\s]+))?$/) ?? [];
  return user ? [{ account: `mastodon:${user}@${host ?? localDomain()}`, element: anchor }] : [];
}

/** @param {Element} post @param {string} selector */
const publicParts = (post, selector) =>
  [...post.querySelectorAll(selector)].filter((part) => !part.closest(PRIVATE_MENTION));

/** @type {FeedSite} */
export const mastodon = {
  posts: "#mastodon :is(article, .status, .detailed-status__wrapper)",

  authors: (post) =>
    publicParts(post, `${AUTHOR}, ${REDESIGNED_AUTHOR}`)
      .filter((anchor) => !anchor.closest(NOT_AUTHOR))
      .flatMap(authorAt),

  links: (post) =>
    publicParts(post, LINK).flatMap((anchor) => {
      const card = anchor.closest(CARD);
      return outsideLink(card ?? anchor, anchor.getAttribute("href"), { card: Boolean(card) });
    }),
};
