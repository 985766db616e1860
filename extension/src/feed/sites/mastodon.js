import { outsideLink } from "../links.js";

const AUTHOR = "a.status__display-name, a.detailed-status__display-name";
// The redesigned header has no classes to go by. Its last link to the account is the handle.
const REDESIGNED_AUTHOR = 'header p:last-child > a[data-hover-card-account][title^="@"]';
const NOT_AUTHOR = ".status__prepend, .status__content";
const CARD = ".status-card";
const LINK = `.status__content a:not(.mention, .hashtag), a.unhandled-link, a${CARD}, ${CARD} a${CARD}__content`;
// The redesign generates its class names, around a fixed word.
const PRIVATE_MENTION = `.status-direct, .detailed-status-direct, .status__wrapper-direct, .conversation,
  .notification-ungrouped--direct, [class*="isMessage"]`;
const WORDS = '.status__content, [class*="contentWrapper"] [class*="_text"][lang]';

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

/** @type {FeedSite} */
export const mastodon = {
  posts: "#mastodon :is(article, .status, .detailed-status__wrapper)",
  privateAddress: /^[^/]+(\/deck)?\/(conversations|messages|timelines\/direct)(\/|$)/,
  privateParts: PRIVATE_MENTION,
  words: WORDS,

  authors: (post) =>
    [...post.querySelectorAll(`${AUTHOR}, ${REDESIGNED_AUTHOR}`)]
      .filter((anchor) => !anchor.closest(NOT_AUTHOR))
      .flatMap(authorAt),

  links: (post) =>
    [...post.querySelectorAll(LINK)].flatMap((anchor) => {
      const card = anchor.closest(CARD);
      return outsideLink(card ?? anchor, anchor.getAttribute("href"), { card: Boolean(card) });
    }),
};
