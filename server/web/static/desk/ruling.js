// Writing, reading, correcting and withdrawing a ruling.

import { call } from "../api.js";
import { button, el, fill, outLink, pill } from "../shared/dom.js";
import { dotted } from "../shared/format.js";
import { field, hasDraft, onSubmit } from "./forms.js";
import { say, sayFailure } from "./toast.js";
import { ago, WORDS } from "./words.js";

/**
 * @param {{start: object, draftKey: string, save: (ruling: object, ticked: number[]) => Promise<unknown>,
 *   above?: Node, beside?: Node | Node[], label?: string}} options `above` and `beside` go by its button.
 */
export function rulingForm({ start, draftKey, save, above, beside, label = "Save the ruling" }) {
  const text = (name, rows, value, required = true) =>
    el("textarea", { name, rows, value: value ?? "", required, dir: "auto" });
  const rating = ([value, name, tone]) =>
    el(
      `label.${tone}`,
      el("input", { type: "radio", name: "rating", value, required: true, checked: value === start.rating }),
      name,
    );
  const form = el(
    "form.stack.ruling-form",
    field(
      "Claim",
      text("claim", 2, start.claim),
      "One sentence, as its believers put it. Readers will see it, so leave out anything private.",
    ),
    el("fieldset.ratings", el("legend", "Rating"), WORDS.ratings.map(rating)),
    field("Why", text("why", 3, start.why)),
    field("Evidence", text("evidence", 2, start.evidence?.join("\n"), false), "Links, one on each line."),
    field(
      "Your own article, if there is one",
      el("input", { name: "article_url", inputMode: "url", value: start.article_url ?? "" }),
    ),
    above,
    el("div.row", el("button.primary", label), beside),
  );
  const send = (fields) => {
    const typed = Object.fromEntries(fields);
    const ticked = typed.rating in WORDS.ratingLabels ? fields.getAll("label").map(Number) : [];
    return save({ ...typed, evidence: typed.evidence.split(/\s+/).filter(Boolean) }, ticked);
  };
  onSubmit(form, send, draftKey);
  return form;
}

const versionLines = (version) => [
  el("p.quote", { dir: "auto" }, pill(version.rating_name, version.tone), ` ${version.claim}`),
  el("p.lines", { dir: "auto" }, version.why),
  version.evidence.length > 0 &&
    el(
      "ul.links",
      version.evidence.map((url) => el("li", outLink(url, url))),
    ),
  el("p.muted.small", dotted(`${version.withdrawn ? "Withdrawn by" : "By"} ${version.by}`, ago(version.at))),
];

/** A ruling with its history. @param {object} ruling @param {() => unknown} onChange */
export function rulingCard(ruling, onChange) {
  const card = el("div.stack.ruling");
  const draftKey = `correction ${ruling.id}`;
  const withdraw = () => {
    if (!confirm("Withdraw this ruling? Checks stop giving it, its labels go, and its cases open again."))
      return;
    call(`rulings/${ruling.id}`, undefined, "DELETE").then(onChange, sayFailure);
  };
  const save = async (corrected) => {
    // After a conflict the page is drawn afresh with the other version, and with this draft.
    await call(`rulings/${ruling.id}`, { ...corrected, version: ruling.version }, "PUT").catch((error) => {
      if (error.status === 409) Promise.resolve(onChange()).then(() => sayFailure(error));
      throw error;
    });
    sessionStorage.removeItem(draftKey);
    say("Corrected. Those who were answered on Telegram cannot be told, since their ids are deleted.");
    await onChange();
    show();
  };
  const cancel = () => {
    sessionStorage.removeItem(draftKey);
    show();
  };
  const show = (isCorrecting = false) => {
    const { earlier, withdrawn, path } = ruling;
    const controls = () =>
      isCorrecting
        ? rulingForm({
            start: ruling,
            draftKey,
            save,
            label: "Save the correction",
            beside: button("Cancel", cancel),
          })
        : el(
            "div.row",
            button("Correct", correct, { id: "correct" }),
            button("Withdraw", withdraw),
            el("a", { href: path }, "Its page and markup"),
          );
    fill(
      card,
      withdrawn && el("p.notice.caution", "This ruling is withdrawn."),
      el("div.version", versionLines(ruling)),
      earlier.length > 0 &&
        el(
          "details",
          el("summary.small", "Earlier versions"),
          earlier.map((old) => el("div.version", versionLines(old))),
        ),
      !withdrawn && controls(),
    );
  };
  const correct = () => {
    show(true);
    card.querySelector("textarea").focus();
  };
  show(hasDraft(draftKey));
  return card;
}
