import { webAddress, whyPrivate } from "../common/addresses.js";

const MAX_URL_CHARS = 2_000;

/**
 * A link worth looking up, in a list for `flatMap`: not the feed's own pages, nor private ones.
 * @param {Element} element @param {string | null | undefined} address
 * @param {{ card?: boolean, siteOnly?: boolean }} [kind]
 * @returns {FeedLink[]}
 */
export function outsideLink(element, address, { card = false, siteOnly = false } = {}) {
  const url = webAddress(address);
  if (!url || url.hostname === location.hostname || whyPrivate(url) || url.href.length > MAX_URL_CHARS)
    return [];
  return [{ element, url: siteOnly ? `${url.origin}/` : url.href, card, siteOnly }];
}
