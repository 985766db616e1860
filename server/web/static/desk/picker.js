// A dialog that searches for one case or ruling.

import { button, el, fill } from "../shared/dom.js";
import { openDialog } from "./forms.js";

/**
 * @template Item
 * @param {{heading: string, hint: string, find: (query: string) => Promise<Item[]>,
 *   row: (item: Item) => Node[], choose: (item: Item) => unknown}} options
 */
export function pick({ heading, hint, find, row, choose }) {
  const found = el("div.choices");
  const search = el("input", { type: "search", placeholder: "Search", ariaLabel: "Search", maxLength: 500 });
  const cancel = button("Cancel", () => dialog.close());
  const dialog = openDialog(heading, el("div.stack", el("p.muted.small", hint), search, found, cancel));
  const choice = (item) => {
    const chosen = () => {
      dialog.close();
      choose(item);
    };
    return button(row(item), chosen, { className: "item" });
  };
  const show = async () => {
    const query = search.value;
    const items = await find(query).catch((error) => error);
    if (query !== search.value) return;
    if (items instanceof Error) fill(found, el("p.notice.bad", items.message));
    else fill(found, items.length ? items.map(choice) : el("p.muted", "Nothing matches."));
  };
  search.oninput = show;
  show();
}
