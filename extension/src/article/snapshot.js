// The HTML that is sent: the displayed text and the markup that helps to find the article in it.

import { isRead, shownChildren } from "./visible.js";

const MAX_CHARS = 2_000_000;
// A list of what to keep, since other attributes and meta tags carry session tokens and form values.
const ATTRIBUTES = "id class role lang itemprop itemtype datetime rel open aria-hidden data-testid".split(
  " ",
);
const META_NAME =
  /^(og:|article:|product:|twitter:(title|description)$|(description|author|date|generator)$)/i;
// Structured data can hold a story or comments that the page does not show.
const SCHEMA_TEXT = /("(?:articleBody|text|commentText)"\s*:\s*)"[^"\\]*(?:\\.[^"\\]*)*"/gs;

/** @param {string} text */
function escaped(text) {
  return text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** @param {Element} element @param {string[]} names */
function openingTag(element, names) {
  let tag = `<${element.localName}`;
  for (const name of names) {
    const value = element.getAttribute(name);
    if (value !== null) tag += ` ${name}="${escaped(value)}"`;
  }
  const target = element.localName === "a" && element.getAttribute("href");
  return `${tag}${target ? ` href="${escaped(target.replace(/[?#].*/s, ""))}"` : ""}>`;
}

/** @param {Element} element @returns {string} */
function markup(element) {
  if (!isRead(element)) return "";
  let html = openingTag(element, ATTRIBUTES);
  for (const node of shownChildren(element)) {
    if (html.length > MAX_CHARS) break;
    if (node instanceof Text) html += escaped(node.data);
    else if (node instanceof Element) html += markup(node);
  }
  return /^(br|hr|wbr)$/.test(element.localName) ? html : `${html}</${element.localName}>`;
}

function metadata() {
  const tags = [...document.querySelectorAll("meta")]
    .filter((meta) => META_NAME.test(meta.getAttribute("property") ?? meta.name))
    .map((meta) => openingTag(meta, ["name", "property", "content"]));
  const schemas = [...document.querySelectorAll('script[type="application/ld+json"]')].map(
    (script) =>
      `<script type="application/ld+json">${script.textContent?.replace(SCHEMA_TEXT, '$1""').replaceAll("<", "\\u003c")}</script>`,
  );
  return [...tags, ...schemas].join("");
}

/** @param {Element} root
 * @param {string} [headline] Given after a navigation inside the page, which often leaves the last story's metadata. */
export function snapshot(root, headline) {
  const declared = document.querySelector('meta[property="og:title"]')?.getAttribute("content");
  const current = headline === undefined || (headline && declared?.includes(headline));
  const title = current ? document.title : headline || document.title;
  const head = `<head><title>${escaped(title)}</title>${current ? metadata() : ""}</head>`;
  const html = `${openingTag(document.documentElement, ["lang"])}${head}${markup(root)}</html>`;
  return `<!doctype html>${html.slice(0, MAX_CHARS)}`;
}
