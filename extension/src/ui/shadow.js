import { styleSheet, THEME } from "./theme.js";

// Important rules of a shadow root beat the page's own. Out of the flow, a host moves nothing.
const HOST = `:host { all: initial !important; position: absolute !important; width: 0 !important; height: 0 !important; z-index: 1 !important; }`;
const BASE = styleSheet(HOST + THEME);
// The page would take these as a click on the post, or as its keyboard shortcuts.
const OWN_EVENTS = [
  "click",
  "auxclick",
  "mousedown",
  "mouseup",
  "pointerdown",
  "pointerup",
  "keydown",
  "keypress",
  "keyup",
];

/**
 * An element to put in somebody else's page.
 * @param {"banner" | "badge" | "link" | "claim" | "card"} kind @param {CSSStyleSheet} style @param {HTMLElement} content
 */
export function createHost(kind, style, content) {
  const host = document.createElement("factlight-ui");
  host.dataset.kind = kind;
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [BASE, style];
  root.append(content);
  for (const type of OWN_EVENTS) host.addEventListener(type, (event) => event.stopPropagation());
  return host;
}
