import { messageOf } from "../common/errors.js";
import { askWorker } from "../common/messages.js";
import { button, fill, h } from "./dom.js";

const LABELS = { real: "Real", fake: "False", satire: "Satire" };
const CONSENT = "Store this text with my report, for analysts to read. It holds nothing private.";
const MAX_COMMENT_CHARS = 1_000;

/** A folded form that reports a verdict on a link or a text, or disputes an account's badge.
 * @param {{ url: string } | { text: string } | { account: string }} subject */
export function feedbackForm(subject) {
  const isDispute = "account" in subject;
  const choices = Object.entries(isDispute ? {} : LABELS).map(([value, name]) =>
    h("label", {}, h("input", { type: "radio", name: "label", value }), ` ${name}`),
  );
  const comment = h("textarea", { rows: 2, maxLength: MAX_COMMENT_CHARS });
  const consent = "text" in subject && h("input", { type: "checkbox" });
  const status = h("p", { role: "status", tabIndex: -1 });

  const send = button("Send", async () => {
    const label = fields.querySelector("[name=label]:checked")?.getAttribute("value") ?? undefined;
    if (!label && !comment.value.trim()) return fill(status, "Please say what is wrong first.");
    if (consent && !consent.checked) return fill(status, "A report needs the text. Tick the box to send it.");
    send.disabled = true;
    try {
      await askWorker("feedback", { ...subject, label, comment: comment.value.trim() || undefined });
      fields.remove();
      fill(status, "Thank you. It is waiting for an analyst to review it.");
    } catch (error) {
      send.disabled = false;
      fill(status, `Not sent. ${messageOf(error)}`);
    }
    status.focus();
  });

  const fields = h(
    "div",
    { className: "stack" },
    !isDispute && h("fieldset", { className: "row" }, h("legend", {}, "This story is"), ...choices),
    h("label", {}, "What is wrong?", comment),
    consent && h("label", {}, consent, ` ${CONSENT}`),
    h("div", {}, send),
  );
  return h(
    "details",
    {},
    h("summary", {}, isDispute ? "Dispute this badge" : "Report a wrong verdict"),
    fields,
    status,
  );
}
