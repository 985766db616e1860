// A post's own words, to be searched among the debunked claims.

// Chinese, Japanese and Thai have no spaces between their words.
const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });
const FEWEST_WORDS = 3;
const MAX_CHARS = 2_000;
const ADDRESS = /^(?![@#])\S+\.\S+$/;

/** @typedef {{ element: Element, text: string }} Words */

/** Links are left out, since they are looked up by themselves. @param {Node} node @returns {string} */
function written(node) {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.localName === "button") return "";
  const text = [...node.childNodes].map(written).join("");
  if (node.localName === "a" && ADDRESS.test(text.trim())) return "";
  return /^(p|br|li|blockquote)$/.test(node.localName) ? `${text}\n` : text;
}

/** @param {string} text */
function canHoldClaim(text) {
  let count = 0;
  for (const { isWordLike } of WORDS.segment(text)) if (isWordLike && ++count === FEWEST_WORDS) return true;
  return false;
}

/** A quoted post's words stand apart, so that whoever quotes a claim to refute it is not marked.
 * @param {Element} post @param {string} selector @returns {Words[]} */
export function wordsOf(post, selector) {
  return [...post.querySelectorAll(selector)]
    .filter((element) => !element.querySelector(selector))
    .map((element) => ({ element, text: written(element).trim().slice(0, MAX_CHARS) }))
    .filter(({ text }) => canHoldClaim(text));
}
