// A result as a verdict and the panels that explain it. Its words come with it; only the colours are chosen here.

import { el, outLink, panel, pill } from "./dom.js";
import { claimsPanel, readingPanel, sentencesPanel } from "./reading.js";
import { reportButton } from "./report.js";
import { sharersPanel } from "./sharers.js";

export const VERDICT_TONES = { likely_false: "bad", unclear: "doubt", no_warning: "good", satire: "jest" };
export const GRADE_TONES = { low: "bad", mixed: "doubt", high: "good", satire: "jest" };
const RULING_TONES = { false: "bad", mixed: "doubt", true: "good", satire: "jest" };

function verdictCard(result) {
  const { verdict, headline, advice, strength, reason, error, url, title, part } = result;
  const report = advice && reportButton(result);
  if (report) report.classList.add("push");
  return el(
    `div.card.verdict.${VERDICT_TONES[verdict] ?? ""}`,
    el(`i.sign.${verdict}`),
    el(
      "div",
      part && el("p.part.muted.small", part, url && [": ", outLink(url, title ?? url)]),
      el("h2", { tabIndex: -1 }, headline),
      el("p", advice || error || reason),
      el("div.row", el("span.muted.small", advice ? strength : !part && title), report),
    ),
  );
}

function signalItem({ title, contribution, effect, sentence }) {
  const direction = effect && pill([effect, contribution > 0 ? "bad" : "good"]);
  return el("li", el("div.row", el("strong", title), direction), el("p", sentence));
}

/** The summary names what is rated, which may be one subdomain or section of the site. */
function sitePanel({ source: { site, grade, grade_name, summary } }) {
  const said = summary || `No imported list rates ${site}.`;
  return panel("The site", el("p", pill([grade_name, GRADE_TONES[grade]])), el("p.small", said));
}

function factCheckItem({ claim, rating, ruling, publisher, url, date, match, match_name }) {
  const tone = match === "related" ? "" : RULING_TONES[ruling];
  return el(
    "li",
    el("div.row", el("strong", publisher ?? "Fact-check"), rating && pill([rating, tone])),
    el("p", outLink(url, claim)),
    el("p.muted.small", [match_name, date?.slice(0, 10)].filter(Boolean).join(" · ")),
  );
}

/** `outcome` is what the last look for sharers reported; `checkAgain(outcome)` shows the result anew. */
export function resultView(result, outcome, checkAgain) {
  const { url, signals, source, sentences, claims, fact_checks: checks } = result;
  const checked = result.verdict !== "not_checked";
  const factChecks = checks.length > 0 && panel("Fact-checks", el("ul", checks.map(factCheckItem)));
  const checksLead = checks.some(({ match }) => match !== "related");
  const quoted = [checksLead && factChecks, sentences.length > 0 && sentencesPanel(result)];
  const evidence = [
    signals.length > 0 && panel("Why", el("ul", signals.map(signalItem))),
    !checksLead && factChecks,
    claims.length > 0 && claimsPanel(result),
    source && (checked || source.summary) && sitePanel(result),
    url && checked && sharersPanel(result, outcome, checkAgain),
  ];
  const read = [result.text && checked && readingPanel(result)];
  const column = (panels) => panels.some(Boolean) && el("div.stack", panels);
  return el("article.stack", verdictCard(result), quoted, el("div.panels", column(evidence), column(read)));
}
