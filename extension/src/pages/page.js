// What every page of the extension shares.

import { el } from "../shared/dom.js";
import { THEME } from "../ui/theme.js";

document.head.prepend(el("style", THEME));

/** @template {HTMLElement} [Type=HTMLElement] @param {string} id @param {new () => Type} [type] @returns {Type} */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new TypeError(`The page has no #${id}.`);
  return /** @type {Type} */ (element);
}
