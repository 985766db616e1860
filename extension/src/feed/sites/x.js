import { outsideLink } from "../links.js";

const NAME = '[data-testid="User-Name"]';
const CARD = '[data-testid="card.wrapper"]';
const CARD_DETAIL = '[data-testid="card.layoutSmall.detail"] span';
const TEXT = '[data-testid="tweetText"]';
const TEXT_LINK = `${TEXT} a[href^="http"]`;
const LOGGED_OUT_POST = "article[data-tweet-id]";
const HANDLE = /^@(\w{1,20})$/;
const SITE = /^[\w-]+(\.[\w-]+)+$/;

/** @param {Element | null | undefined} element */
const textOf = (element) => element?.textContent?.trim() ?? "";

/** @param {string | undefined} handle @param {Element | null | undefined} element @returns {Author[]} */
const author = (handle, element) => (handle && element ? [{ account: `x:@${handle}`, element }] : []);

/**
 * The block holds the display name, which can imitate any handle, and then the handle's own line.
 * A quoted post's has no links.
 * @param {Element} block
 */
function namedAuthor(block) {
  const line = [...block.children].findLast((child) => child.localName !== "factlight-ui");
  const linked = block.querySelector("a")?.pathname.match(/^\/(\w+)$/)?.[1];
  const written = [...(line?.querySelectorAll("span") ?? [])].findLast((span) => HANDLE.test(textOf(span)));
  return author(linked ?? textOf(written).slice(1), line);
}

/** Without test ids, the author is the one whom the post's own permalink names. @param {Element} post */
function loggedOutAuthor(post) {
  const own = [...post.querySelectorAll("a")].filter((a) => a.closest(LOGGED_OUT_POST) === post);
  const permalink = own.find((a) => a.pathname.endsWith(`/status/${post.getAttribute("data-tweet-id")}`));
  const handle = permalink?.pathname.split("/")[1];
  const profile = own.filter((a) => a.pathname.toLowerCase() === `/${handle?.toLowerCase()}`);
  return author(handle, profile.find((a) => HANDLE.test(textOf(a))) ?? profile.findLast(textOf));
}

/** A t.co link's text holds its whole target, partly hidden. Without the scheme, the text may be cut short.
 * @param {HTMLAnchorElement} anchor */
function textLink(anchor) {
  if (anchor.hostname !== "t.co") return outsideLink(anchor, anchor.href);
  const shown = textOf(anchor).replace(/\s+/g, "");
  const whole = /^https?:\/\//.test(shown);
  const address = (whole ? shown : `https://${shown}`).replace(/…$/, "");
  return outsideLink(anchor, address, { siteOnly: !whole && (shown.endsWith("…") || SITE.test(shown)) });
}

/** A card names only the site, unless the text has the same link. @param {Element} card @param {FeedLink[]} inText */
function cardLink(card, inText) {
  const anchor = card.querySelector("a");
  if (!anchor) return [];
  if (anchor.hostname !== "t.co") return outsideLink(card, anchor.href, { card: true });
  const twin = inText.find(({ element }) => element.getAttribute("href") === anchor.href);
  if (twin) return [{ ...twin, element: card, card: true }];
  const names = [
    anchor.getAttribute("aria-label")?.split(" ")[0] ?? "",
    textOf(card.querySelector(CARD_DETAIL)),
  ];
  const site = names.find((name) => SITE.test(name));
  return site ? outsideLink(card, `https://${site}`, { card: true, siteOnly: true }) : [];
}

/** @type {FeedSite} */
export const x = {
  posts: `article[data-testid="tweet"], ${LOGGED_OUT_POST}`,
  privateAddress: /^chat\.|^[^/]+\/(messages|i\/chat)(\/|$)/,
  privateParts: `[data-testid^="DM"], [data-testid^="Dm"], [data-testid^="dm-"], [data-testid^="chat-"],
    [data-testid="messageEntry"]`,
  words: TEXT,

  authors(post) {
    const blocks = [...post.querySelectorAll(NAME)];
    if (blocks.length) return blocks.flatMap(namedAuthor);
    return [post, ...post.querySelectorAll(LOGGED_OUT_POST)].flatMap(loggedOutAuthor);
  },

  links(post) {
    /** @type {NodeListOf<HTMLAnchorElement>} */
    const anchors = post.querySelectorAll(post.querySelector(NAME) ? TEXT_LINK : 'a[href^="http"]');
    const inText = [...anchors].flatMap(textLink);
    return [...inText, ...[...post.querySelectorAll(CARD)].flatMap((card) => cardLink(card, inText))];
  },
};
