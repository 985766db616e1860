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

export function reportButton(url) {
  const choice = ([value, text]) =>
    el("label", el("input", { type: "radio", name: "label", value, required: true }), ` ${text}`);
  const fields = () => [
    el("label", "The story's link", el("input", { name: "url", value: url ?? "", required: true })),
    el("fieldset", el("legend.visually-hidden", "What is it?"), Object.entries(LABELS).map(choice)),
  ];
  return formButton("Report a wrong verdict", "Report a wrong verdict", fields, {});
}

export const disputeButton = (account, name) =>
  formButton("Dispute this badge", `Dispute the badge of ${name}`, () => [], { account });
