import { messageOf } from "../common/errors.js";
import { askWorker } from "../common/messages.js";
import { button, fill, h } from "./dom.js";

const LABELS = { real: "Accurate", fake: "False", satire: "Satire" };
const MAX_COMMENT_CHARS = 1_000;

/** A folded form that reports a verdict on a link or disputes an account's badge.
 * @param {{ url: string } | { account: string }} subject */
export function feedbackForm(subject) {
  const isDispute = "account" in subject;
  const choices = Object.entries(isDispute ? {} : LABELS).map(([value, name]) =>
    h("label", {}, h("input", { type: "radio", name: "label", value }), ` ${name}`),
  );
  const comment = h("textarea", { rows: 2, maxLength: MAX_COMMENT_CHARS });
  const status = h("p", { role: "status", tabIndex: -1 });

  const send = button("Send", async () => {
    const label = fields.querySelector(":checked")?.getAttribute("value") ?? undefined;
    if (!label && !comment.value.trim()) return fill(status, "Please say what is wrong first.");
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
