// The name that rulings appear under, and their public feed.

import { call } from "../api.js";
import { button, el } from "../shared/dom.js";
import { field, onSubmit, openDialog } from "./forms.js";
import { say } from "./toast.js";
import { IS_ADMIN } from "./words.js";

export async function openPublishing() {
  const { publisher, feed } = await call("publishing");
  const link = (path) => el("a", { href: path }, path);
  const form = el(
    "form.stack",
    el(
      "fieldset.stack",
      { disabled: !IS_ADMIN },
      field(
        "Rulings appear under the name",
        el("input", { name: "publisher", value: publisher, required: true, maxLength: 200 }),
      ),
      el("label", el("input", { type: "checkbox", name: "feed", checked: feed }), " Publish the rulings"),
    ),
    el(
      "p.muted.small",
      "Anyone who can reach this server may then read every standing ruling. Another Factlight can follow ",
      link("/rulings/feed.atom"),
      ", and ",
      link("/rulings/feed.json"),
      " is ClaimReview. Tips, notes and names are never published.",
    ),
    el(
      "div.row",
      !IS_ADMIN && el("span.muted.small", "Only an admin can change this."),
      button("Cancel", () => dialog.close(), { className: "push" }),
      IS_ADMIN && el("button.primary", "Save"),
    ),
  );
  const dialog = openDialog("Publishing", form);
  onSubmit(form, async (fields) => {
    const saved = await call(
      "admin/publishing",
      { publisher: fields.get("publisher"), feed: fields.has("feed") },
      "PUT",
    );
    dialog.close();
    say(`Saved. The feed is ${saved.feed ? "on" : "off"}.`);
  });
}
