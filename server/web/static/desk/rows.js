// How a case or a ruling reads in a list.

import { el, pill } from "../shared/dom.js";
import { dotted } from "../shared/format.js";
import { ago, demand, WORDS } from "./words.js";

const title = (text) => el("span.title", { dir: "auto" }, text);

export const caseRow = (summary) => [
  title(summary.title),
  el(
    "span.facts",
    summary.stake && pill(WORDS.stakes[summary.stake], "caution"),
    summary.status !== "open" && pill(summary.status_name),
    dotted(...demand(summary), summary.assignee, ago(summary.opened_at)),
  ),
];

export const rulingRow = (ruling) => [
  title(ruling.claim),
  el(
    "span.facts",
    ruling.withdrawn ? pill("Withdrawn") : pill(ruling.rating_name, ruling.tone),
    dotted(ruling.by, ago(ruling.at)),
  ),
];
