// Forms that keep what was typed: through an error, a reload, and a look at another case.

import { el } from "../shared/dom.js";

/** @param {string} label @param {HTMLElement} control @param {string} [hint] */
export const field = (label, control, hint) =>
  el("label.field", el("span", label), control, hint && el("span.muted.small", hint));

/**
 * Sends the form once at a time, and shows a failure above its button.
 * @param {HTMLFormElement} form @param {(fields: FormData) => Promise<unknown>} send
 * @param {string} [draftKey] Where this tab keeps the form until it is sent.
 */
export function onSubmit(form, send, draftKey) {
  const fault = el("p.notice.bad", { role: "alert", hidden: true });
  form.lastElementChild.before(fault);
  if (draftKey) keepDraft(form, draftKey);
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    fault.hidden = true;
    try {
      await send(new FormData(form));
      if (draftKey) sessionStorage.removeItem(draftKey);
    } catch (error) {
      Object.assign(fault, { textContent: error.message, hidden: false });
    }
    form.ariaBusy = null;
  });
}

/** @param {string} draftKey */
export const hasDraft = (draftKey) => sessionStorage.getItem(draftKey) !== null;

/** @param {HTMLFormElement} form @param {string} key */
function keepDraft(form, key) {
  for (const [name, value] of Object.entries(JSON.parse(sessionStorage.getItem(key) ?? "{}"))) {
    if (form.elements[name]) form.elements[name].value = value;
  }
  form.addEventListener("input", () => {
    const typed = [...new FormData(form)].filter(
      ([name]) => !form.querySelector(`[type=checkbox][name=${name}]`),
    );
    sessionStorage.setItem(key, JSON.stringify(Object.fromEntries(typed)));
  });
}

/** Shows a form in a dialog, which is removed when it closes. @param {string} heading @param {HTMLElement} content */
export function openDialog(heading, content) {
  const dialog = el(
    "dialog",
    { ariaLabel: heading, onclose: () => dialog.remove() },
    el("h2", heading),
    content,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
