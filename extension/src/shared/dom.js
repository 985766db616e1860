// This folder renders results for the extension and for the server's pages, which load it from /static/shared/.
// Elements are built from nodes and strings, so that no text is ever read as HTML.

import { messageOf } from "./format.js";

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Child | (Child | Child[])[]} Children */

/**
 * `el("p.muted.small", { title: "…" }, ...children)`. The properties are optional, and empty children are skipped.
 * @template {string} Selector
 * @param {Selector} selector A tag and its classes.
 * @param {Partial<ElementFor<Selector>> | Children} [first]
 * @param {Children[]} rest
 * @returns {ElementFor<Selector>}
 */
export function el(selector, first, ...rest) {
  const [tag = "", ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ").trim();
  const hasProperties = first?.constructor === Object;
  if (hasProperties) Object.assign(element, first);
  fill(element, hasProperties ? null : /** @type {Children} */ (first), ...rest);
  return /** @type {ElementFor<Selector>} */ (element);
}

/** @param {Element} parent @param {Children[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.flat(2).filter(Boolean)));
}

/** @param {string} heading @param {Children[]} children */
export const panel = (heading, ...children) => el("section.card.panel", el("h3", heading), ...children);

/** @param {string} text @param {Tone} [tone] */
export const pill = (text, tone = "neutral") => el(`span.pill.${tone}`, text);

/** A link that opens in a new tab. Addresses come from outside, so any but http and https gives plain text.
 * @param {string | null | undefined} url @param {string} text */
export function outLink(url, text) {
  return url && /^https?:\/\//i.test(url)
    ? el("a", { href: url, target: "_blank", rel: "noopener noreferrer", dir: "auto" }, text)
    : el("span", { dir: "auto" }, text);
}

/**
 * A button that the reader can press and a page's script cannot.
 * @param {Child} label @param {() => unknown} onPress @param {Partial<HTMLButtonElement>} [properties]
 */
export function button(label, onPress, properties) {
  const element = el("button", { type: "button", ...properties }, label);
  element.addEventListener("click", (event) => event.isTrusted && onPress());
  return element;
}

/**
 * A button that is busy while its work runs, and then puts the outcome or the error in `status`.
 * @param {string} label @param {() => Promise<Children | void>} work @param {Element} status
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function action(label, work, status, properties) {
  const press = async () => {
    if (control.ariaDisabled) return;
    control.ariaDisabled = "true"; // `disabled` would drop the keyboard's focus
    fill(status, (await work().catch(messageOf)) ?? "");
    control.ariaDisabled = null;
  };
  const control = button(label, press, properties);
  return control;
}

/** A button that shows and hides `content`. @param {string} label @param {HTMLElement} content
 * @param {Partial<HTMLButtonElement>} [properties] */
export function toggle(label, content, properties) {
  content.hidden = true;
  const press = () => {
    content.hidden = !content.hidden;
    control.ariaExpanded = String(!content.hidden);
  };
  const control = button(label, press, { ariaExpanded: "false", ...properties });
  return control;
}

/** @template {HTMLElement} [Type=HTMLElement] @param {string} id @param {new () => Type} [type] @returns {Type} */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new TypeError(`The page has no #${id}.`);
  return /** @type {Type} */ (element);
}
