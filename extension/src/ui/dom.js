// Elements are built from nodes and strings, so that no text is ever read as HTML.

import { webAddress } from "../common/addresses.js";
import { LOOKS, STROKE_WIDTH } from "./looks.js";

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {Child[]} children
 */
export function h(tag, properties, ...children) {
  /** @type {HTMLElementTagNameMap[Tag]} */
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * A button that the reader can press and a page's script cannot.
 * @param {Child} label @param {() => unknown} onPress @param {Partial<HTMLButtonElement>} [properties]
 */
export function button(label, onPress, properties) {
  const element = h("button", { type: "button", ...properties }, label);
  element.addEventListener("click", (event) => event.isTrusted && onPress());
  return element;
}

/** Plain text unless the address is an http or https one. @param {string} label @param {string | null} url */
export function link(label, url) {
  const href = webAddress(url)?.href;
  return href ? h("a", { href, target: "_blank", rel: "noopener noreferrer" }, label) : h("span", {}, label);
}

/** Unlike a style element, it is parsed once and no page's security policy blocks it. @param {string} rules */
export function styleSheet(rules) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rules);
  return sheet;
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @param {keyof typeof LOOKS} name @param {number} size */
export function icon(name, size) {
  const { colour, shape, glyph } = LOOKS[name];
  const image = svg("svg", { viewBox: "0 0 24 24", width: size, height: size, "aria-hidden": "true" });
  image.append(
    svg("path", { d: shape, fill: colour }),
    svg("path", {
      d: glyph,
      fill: "none",
      stroke: "#fff",
      "stroke-width": STROKE_WIDTH,
      "stroke-linecap": "round",
      "stroke-linejoin": "round",
    }),
  );
  return image;
}
