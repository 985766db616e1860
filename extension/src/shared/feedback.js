// Reporting a wrong verdict, or disputing an account's badge.

import { action, el, toggle } from "./dom.js";

const LABELS = { real: "It is real news", fake: "It is false or misleading", satire: "It is satire" };
const CONSENT = "Store this text with my report, for analysts to read. It holds nothing private.";
const MAX_COMMENT_CHARS = 5_000;
export const MAX_STORED_CHARS = 100_000;

/**
 * What names a result in a report: its link, and any words that the reader handed over.
 * @param {Result} result @param {ArticleInput} [article] What was checked. @returns {Feedback}
 */
export function subjectOf({ url, title, text }, article = {}) {
  if (url && !article.text) return { url };
  return { url, title, text: (text ?? article.text)?.slice(0, MAX_STORED_CHARS).toWellFormed() };
}

/** A folded form. Text is stored only with the reader's consent. @param {Feedback} subject @param {Call} call */
export function feedbackForm(subject, call) {
  const isDispute = Boolean(subject.account);
  const choices = Object.entries(isDispute ? {} : LABELS).map(([value, name]) =>
    el("label", el("input", { type: "radio", name: "label", value }), ` ${name}`),
  );
  const comment = el("textarea", { rows: 2, maxLength: MAX_COMMENT_CHARS });
  const consent = (subject.text || subject.title) && el("input", { type: "checkbox" });
  const status = el("p.small", { role: "status", tabIndex: -1 });

  async function send() {
    const label = form.querySelector("[name=label]:checked")?.getAttribute("value") ?? undefined;
    if (!isDispute && !label && !comment.value.trim()) return "Please say what is wrong first.";
    if (consent && !consent.checked) return "A report needs the text. Tick the box to send it.";
    await call("feedback", { ...subject, label, comment: comment.value.trim() || undefined });
    form.remove();
    opener.remove();
    queueMicrotask(() => status.focus());
    return "Thank you. It is waiting for review.";
  }

  const form = el(
    "form.stack.folded",
    !isDispute && el("fieldset.row", { ariaLabel: "What is it?" }, choices),
    el("label", "What is wrong? How do you know?", comment),
    consent && el("label", consent, ` ${CONSENT}`),
    el(
      "p.muted.small",
      "This is stored on your Factlight server. Nothing changes until an analyst accepts it.",
    ),
    el("div", action("Send", send, status)),
  );
  form.addEventListener("submit", (event) => event.preventDefault());
  const opener = toggle(isDispute ? "Dispute this badge" : "Report a wrong verdict", form, {
    className: "link",
  });
  return el("div.feedback", opener, form, status);
}
