// Every part of what was handed over. A few are shown in full, and many as rows that open.

import { button, el, fill, pill } from "../shared/dom.js";
import { icon, iconFor } from "../shared/icons.js";
import { partName } from "../shared/parts.js";
import { resultView } from "./result.js";

const MOST_IN_FULL = 3;
const ROWS_AT_A_TIME = 50;
const EXCERPT_CHARS = 200;

/** @param {CheckedPart} part */
function rowSummary(part) {
  const { result, article, thumbnail } = part;
  const excerpt = result.error ?? result.title ?? (result.text || article.text) ?? result.url ?? "";
  return [
    icon(iconFor(result), 22),
    el(
      "span.about",
      el(`strong.${result.tone}`, result.headline),
      el("span.excerpt", { dir: "auto" }, excerpt.slice(0, EXCERPT_CHARS)),
      el("span.muted.small", partName(part)),
    ),
    thumbnail && el("img", { src: thumbnail, alt: "" }),
  ];
}

/** @param {CheckedPart} part @param {boolean} folded @param {() => unknown} onChange */
function partView(part, folded, onChange) {
  const [summary, body] = [el("summary", rowSummary(part)), el("div")];
  const draw = () => fill(body, resultView(part, redraw));
  function redraw() {
    fill(summary, rowSummary(part));
    draw();
    body.querySelector("h2")?.focus();
    onChange();
  }
  if (!folded) {
    draw();
    return body;
  }
  const row = el("details.card.folded-part", summary, body);
  row.addEventListener("toggle", draw, { once: true });
  return row;
}

/** A page that is gone can still have a ruling. @param {Result} result */
const isUnread = ({ error, verdict }) => Boolean(error) && verdict === "not_checked";

/** @param {CheckedPart[]} parts */
function counts(parts) {
  const groups = Map.groupBy(parts, ({ result }) =>
    isUnread(result) ? "unread" : `${result.verdict} ${result.tone}`,
  );
  return [...groups.values()].flatMap(([first, ...others]) => {
    if (!first) return [];
    const { verdict, tone, headline } = first.result;
    const isOneHeadline = others.every(({ result }) => result.headline === headline);
    const name = isUnread(first.result) ? "Could not be read" : isOneHeadline ? headline : nameOf(verdict);
    return pill(`${name}: ${(others.length + 1).toLocaleString("en")}`, tone);
  });
}

/** The legend has each verdict's name. @param {Verdict} verdict */
const nameOf = (verdict) =>
  document.querySelector(`#legend [data-verdict=${verdict}]`)?.textContent ?? "Not checked";

/** @param {Checked} checked @param {() => unknown} onChange Called when a part has a new result. */
export function partsView({ parts, notes }, onChange) {
  const folded = parts.length > MOST_IN_FULL;
  const totals = el("p.row", folded && counts(parts));
  const list = el(folded ? "div.stack.rows" : "div.stack.full");
  const more = button("", showMore);
  function changed() {
    fill(totals, folded && counts(parts));
    onChange();
  }
  function showMore() {
    const next = parts.slice(list.childElementCount, list.childElementCount + ROWS_AT_A_TIME);
    const views = next.map((part) => partView(part, folded, changed));
    list.append(...views);
    const left = parts.length - list.childElementCount;
    Object.assign(more, { hidden: !left, textContent: `Show more (${left.toLocaleString("en")} left)` });
    views[0]?.querySelector("summary")?.focus();
  }
  showMore();
  const tally =
    notes.length > 0 && el("div", { id: "tally", tabIndex: -1 }, el("p", notes.join(" ")), totals);
  return [tally, list, more];
}
