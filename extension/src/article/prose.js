// A cheap guess at whether a page is a published article. It errs toward yes: the server judges the rest.

import { shownText } from "./visible.js";

const MIN_PARAGRAPH_CHARS = 80;
const MIN_PROSE_CHARS = 300;
const UNMARKED_PROSE_CHARS = 1_000;

const BOILERPLATE = "nav, footer, dialog, button, pre, a, [role=navigation], [role=dialog]";
const INLINE = /^(span|b|i|em|strong|u|font|mark|small|sub|sup|abbr|cite|q|time)$/;
const ARTICLE_TAGS = `meta[property="og:type" i][content*="article" i], meta[property="article:published_time"],
  [itemtype*="Article"], [itemtype*="Posting"], [itemprop="articleBody"]`;
const ARTICLE_SCHEMA = /"@type"\s*:\s*\[?[^\]}:]{0,80}(Article|BlogPosting)"/;
const SHOP_TAGS = 'meta[property="og:type" i][content*="product" i]';
const UNLISTED_TAGS = 'meta[name="robots" i][content*="noindex" i]';
const SHARING_TAGS =
  'meta[property^="og:"], meta[name^="twitter:"], meta[name="description" i], link[rel="canonical"]';
const NEWS_PATH = /\/(news|articles?|story|stories|blog|20\d\d\/\d\d)\/.|[a-z](-[a-z]+){4}/i;
const APP_PARTS = '[role="application"], [role="log"], [role="feed"]';

/** @typedef {{ headline: string, opening: string, length: number }} Prose */

/** The running text of the page, in enough detail to tell when it has become another.
 * @param {Element | null} root @returns {Prose} */
export function readProse(root) {
  /** @type {Map<Element | null, string>} */
  const blocks = new Map();
  let headline = "";
  /** @param {Element} element */
  const enter = (element) => {
    if (element.localName === "h1")
      headline ||= shownText(element)
        .map((node) => node.data)
        .join("")
        .trim();
    return !element.matches(BOILERPLATE);
  };
  for (const node of root ? shownText(root, enter) : []) {
    let block = node.parentElement;
    while (block && INLINE.test(block.localName)) block = block.parentElement;
    blocks.set(block, (blocks.get(block) ?? "") + node.data.trim());
  }
  const paragraphs = [...blocks.values()].filter((text) => text.length >= MIN_PARAGRAPH_CHARS);
  return {
    headline,
    opening: paragraphs[0] ?? "",
    length: paragraphs.reduce((sum, text) => sum + text.length, 0),
  };
}

/** A comment or an advert that loads late does not make it another article. @param {Prose} a @param {Prose} b */
export function isSameProse(a, b) {
  return (
    a.headline === b.headline && a.opening === b.opening && Math.abs(a.length - b.length) <= 0.3 * a.length
  );
}

/** A paywall cuts the text and an editor changes the headline, but not both at once.
 * @param {Prose} a @param {Prose} b */
export function isOtherStory(a, b) {
  return a.headline !== b.headline && a.opening !== b.opening;
}

/** @param {string} selector */
const has = (selector) => Boolean(document.querySelector(selector));

function declaresArticle() {
  const schemas = [...document.querySelectorAll('script[type="application/ld+json"]')];
  return has(ARTICLE_TAGS) || schemas.some((script) => ARTICLE_SCHEMA.test(script.textContent ?? ""));
}

/** @param {Prose} prose */
export function looksLikeArticle(prose) {
  const isHome =
    location.pathname === "/" &&
    !/[?&](p|id|\w+_?id|story|article)=|#[/!]./i.test(location.search + location.hash);
  // Mastodon calls its threads articles, and they can hold private mentions.
  if (isHome || prose.length < MIN_PROSE_CHARS || has("#mastodon")) return false;
  if (declaresArticle()) return true;
  const isApp = [...document.querySelectorAll(APP_PARTS)].some((part) => part.checkVisibility());
  if (isApp || has(SHOP_TAGS) || has(UNLISTED_TAGS)) return false;
  // Letters, statements and tickets have prose too, but nobody prepares them for search engines or sharing.
  const isPublished =
    NEWS_PATH.test(location.pathname) || (has(SHARING_TAGS) && prose.length >= UNMARKED_PROSE_CHARS);
  return isPublished || has("article h1") || has("article time");
}
