// Reporting a wrong verdict, or disputing an account's badge.

import { call } from "../api.js";
import { el, whileBusy } from "./dom.js";

const LABELS = { real: "It is real news", fake: "It is false or misleading", satire: "It is satire" };

/** A button that opens a form, and turns into thanks once the form is sent. */
function formButton(action, heading, fields, subject) {
  const button = el("button.link", { type: "button" }, action);
  button.onclick = () => {
    const status = el("p.small", { role: "alert" });
    const send = el("button.primary", "Send");
    const form = el(
      "form.stack",
      el("h2", heading),
      fields(),
      el("label", "How do you know? (optional)", el("textarea", { name: "comment", rows: 3, maxLength: 5000 })),
      el("p.muted.small", "This is stored on your Factlight server. Nothing changes until an analyst accepts it."),
      status,
      el("div.row", el("button.push", { type: "button", onclick: () => dialog.close() }, "Cancel"), send),
    );
    const dialog = el("dialog", { ariaLabel: heading, onclose: () => dialog.remove() }, form);
    form.onsubmit = (event) => {
      event.preventDefault();
      whileBusy(send, status, async () => {
        await call("feedback", { ...subject, ...Object.fromEntries(new FormData(form)) });
        dialog.close();
        const thanks = el("span.muted.small", { tabIndex: -1 }, "Thank you. It is waiting for review.");
        thanks.classList.toggle("push", button.classList.contains("push"));
        button.replaceWith(thanks);
        thanks.focus();
      });
    };
    document.body.append(dialog);
    dialog.showModal();
  };
  return button;
}

/** A verdict on pasted text has no link to name it by, so the reader is asked before the text is stored. */
export function reportButton({ url, title, text }) {
  const choice = ([value, words]) =>
    el("label", el("input", { type: "radio", name: "label", value, required: true }), ` ${words}`);
  const consent = "Store this text with my report, for analysts to read. It holds nothing private.";
  const fields = () => [
    url ? el("p.small", url) : el("label", el("input", { type: "checkbox", required: true }), ` ${consent}`),
    el("fieldset", el("legend.visually-hidden", "What is it?"), Object.entries(LABELS).map(choice)),
  ];
  const subject = url ? { url } : { text: [title, text].filter(Boolean).join("\n\n") };
  return formButton("Report a wrong verdict", "Report a wrong verdict", fields, subject);
}

export const disputeButton = (account, name) =>
  formButton("Dispute this badge", `Dispute the badge of ${name}`, () => [], { account });
