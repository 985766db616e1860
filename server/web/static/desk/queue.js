// The list on the left: cases, or the team's rulings.

import { call } from "../api.js";
import { byId, el, fill } from "../shared/dom.js";
import { caseRow, rulingRow } from "./rows.js";

const PAGE = 50;
const MOST = 500;
const EMPTY = {
  open: "Nothing is waiting. Readers' questions and reports, Watch's stories and rows sent from a batch arrive here.",
  mine: "No open case is assigned to you.",
  unassigned: "Every open case has someone.",
  ruled: "No case has been ruled on yet.",
  closed: "No case has been closed.",
  rulings: "There are no rulings yet.",
};

const [rows, search, more, empty] = ["rows", "search", "more", "empty"].map((id) => byId(id));
let view, selected, drawn;
let limit = PAGE;
let requests = 0;
export let team = { me: "", analysts: [] };

/** @param {string} wanted */
export async function showView(wanted) {
  if (view === (wanted in EMPTY ? wanted : "open")) return;
  view = wanted in EMPTY ? wanted : "open";
  limit = PAGE;
  for (const tab of byId("views").children) tab.ariaCurrent = tab.dataset.view === view ? "page" : null;
  await load();
}

/** @param {boolean} [isPoll] Then the rows are not reordered under the pointer. */
export async function load(isPoll = false) {
  const request = ++requests;
  const query = new URLSearchParams({ q: search.value, limit });
  const isRulings = view === "rulings";
  const [cases, rulings] = await Promise.all([
    call(isRulings ? "cases?limit=1" : `cases?view=${view}&${query}`),
    isRulings && call(`rulings?${query}`),
  ]);
  if (request !== requests) return;
  team = { me: cases.me, analysts: cases.analysts };
  showTrouble(cases.notice);
  for (const [name, count] of Object.entries(cases.counts)) {
    document.querySelector(`[data-view=${name}] .count`).textContent = count
      ? count.toLocaleString("en")
      : "";
  }
  if (isPoll && rows.matches(":hover") && matchMedia("(hover: hover)").matches) return;
  const items = isRulings
    ? rulings.rulings.map((r) => item("ruling", r.id, rulingRow(r)))
    : cases.cases.map((c) => item("case", c.id, caseRow(c)));
  more.hidden = !(rulings || cases).more || limit >= MOST;
  empty.hidden = items.length > 0;
  empty.textContent = search.value ? "Nothing here matches." : EMPTY[view];
  if (drawn === (drawn = items.map((row) => row.href + row.textContent).join())) return;
  const focused = rows.contains(document.activeElement) && document.activeElement.id;
  fill(rows, items);
  select(selected);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

const item = (kind, id, content) =>
  el("a.item", { id: `${kind}-${id}`, href: `#view=${view}&${kind}=${id}` }, content);

/** @param {string | null} text */
export function showTrouble(text) {
  Object.assign(byId("trouble"), { textContent: text ?? "", hidden: !text });
}

/** The list is one stop for the Tab key, at the selected row. @param {string | null} rowId */
export function select(rowId) {
  selected = rowId;
  const stop = document.getElementById(rowId) ?? rows.firstElementChild;
  for (const row of rows.children) {
    row.ariaCurrent = row.id === rowId ? "true" : null;
    row.tabIndex = row === stop ? 0 : -1;
  }
}

/** The row after or before the selected one; the first, if that has left the list. @param {1 | -1} step */
export function neighbour(step) {
  const row = document.getElementById(selected);
  return row ? (step > 0 ? row.nextElementSibling : row.previousElementSibling) : rows.firstElementChild;
}

export const focusSelected = () => rows.querySelector("[tabindex='0']")?.focus();

const reload = () => load().catch((error) => showTrouble(error.message));
let typing;
search.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(reload, 200);
});
more.addEventListener("click", () => {
  limit += PAGE;
  reload();
});
