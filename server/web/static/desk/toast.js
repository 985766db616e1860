// Saying what an action did, or why it failed.

import { button, byId, el, fill } from "../shared/dom.js";

const SHOWN_MS = 8000;
const toast = byId("toast");
let timer, undoLast;

/** @param {string} text @param {{tone?: Tone, undoWith?: () => unknown}} [options] */
export function say(text, { tone = "neutral", undoWith } = {}) {
  undoLast = undoWith;
  fill(toast, el(`p.notice.row.${tone}`, text, undoWith && button("Undo", undo, { className: "link" })));
  clearTimeout(timer);
  timer = setTimeout(() => fill(toast), SHOWN_MS);
}

export function undo() {
  const undoing = undoLast;
  undoLast = null;
  fill(toast);
  undoing?.();
}

/** @param {Error} error */
export const sayFailure = (error) => say(error.message, { tone: "bad" });
