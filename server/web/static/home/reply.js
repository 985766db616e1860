// Answering whoever forwarded it, and asking this server's fact-checkers.

import { call } from "../api.js";
import { action, el, fill, toggle } from "../shared/dom.js";
import { MAX_STORED_CHARS } from "../shared/feedback.js";
import { keepQuestion } from "./questions.js";

const WHAT_IS_STORED =
  "The words and any link are stored on this server for its fact-checkers, without your name. " +
  "Unanswered, they are deleted after 30 days.";

/** The reply is shown too, since a page without https may not write to the clipboard. @param {string} text */
function copyButton(text) {
  const status = el("div.folded", { role: "status" });
  async function copy() {
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    return [
      el("p.small", copied ? "Copied:" : "Select and copy this:"),
      el("p.reply", { dir: "auto" }, text),
    ];
  }
  return [action("Copy a reply", copy, status), status];
}

/** @param {CheckedPart} part */
function askButton({ result: { url, title, text, origin }, article }) {
  const words =
    url && !article.text ? null : (text ?? article.text)?.slice(0, MAX_STORED_CHARS).toWellFormed();
  const comment = el("textarea", { rows: 2, maxLength: 5_000 });
  const status = el("p.folded", { role: "status", tabIndex: -1 });
  async function send() {
    const { ticket, path } = await call("tips", {
      url,
      title,
      text: words,
      origin,
      comment: comment.value.trim() || null,
    });
    keepQuestion({ ticket, path, about: title ?? words ?? url ?? "" });
    form.remove();
    opener.remove();
    queueMicrotask(() => status.focus());
    return [
      "Sent. ",
      el("a", { href: path }, "The answer will appear on this page"),
      ", so keep its address.",
    ];
  }
  const form = el(
    "div.stack.folded",
    el("label", "Where did you get it? (optional)", comment),
    el("p.muted.small", WHAT_IS_STORED),
    el("div", action("Send it", send, status, { className: "primary" })),
  );
  const opener = toggle("Ask a fact-checker", form);
  return [opener, form, status];
}

/** The server words the reply, and says whether anything is left to ask. @param {CheckedPart} part */
export function replyActions(part) {
  const actions = el("div.contents");
  if (part.result.error && !part.result.url) return null;
  call("replies", { ...part.result, text: part.result.text?.slice(0, MAX_STORED_CHARS).toWellFormed() }).then(
    ({ text, may_ask }) => fill(actions, copyButton(text), may_ask && askButton(part)),
    () => fill(actions, el("span.muted.small", "No reply could be drafted.")),
  );
  return actions;
}
