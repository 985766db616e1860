// The evidence for a verdict, as panels. Results bring their own words.

import { el, outLink, panel, pill } from "./dom.js";
import { dayInWords, dotted, languageName } from "./format.js";

/** @typedef {import("./dom.js").Child} Child */

/** @type {Record<string, Tone>} */
export const GRADE_TONES = { low: "bad", mixed: "caution", high: "good", satire: "satire" };
/** @type {Record<string, Tone>} */
const RULING_TONES = { false: "bad", mixed: "caution", true: "good", satire: "satire" };
/** @type {Record<string, Tone>} */
const STANCE_TONES = { confirms: "good", disputes: "caution" };

/** Nothing where there are no items. @param {string} heading @param {HTMLElement[]} items @param {Child[]} below */
function listPanel(heading, items, ...below) {
  return items.length > 0 && panel(heading, el("ul", items), below);
}

/** @param {string} text */
const quote = (text) => el("p.quote", { dir: "auto" }, text);

/** @param {FactCheck} check */
export const isMatching = ({ match }) => match !== "related";

/** @param {Sentence} sentence @returns {{ name: string, tone: Tone }} */
export function sentenceLabel({ weight, technique_name }) {
  const name = technique_name ?? `Reads like ${weight > 0 ? "false" : "ordinary"} news`;
  return { name, tone: weight > 0 ? "bad" : "neutral" };
}

/** What to make of the verdict, or why there is none. @param {Result} result */
export function advice({ strength, advice, error, reason }) {
  return [
    advice && el("p", strength && el("strong", `${strength}. `), advice),
    (error ?? reason) && el(advice ? "p.muted.small" : "p", error ?? reason),
  ];
}

/** What was and was not read or searched. @param {Pick<Result, "notes">} result */
export function notesList({ notes = [] }) {
  return (
    notes.length > 0 &&
    el(
      "ul.notes.muted.small",
      notes.map((note) => el("li", note)),
    )
  );
}

/**
 * @param {FactCheck[]} checks
 * @param {string | null} [language] Of the text that was checked. A check in any other says which.
 */
export function factChecksPanel(checks, language, heading = "Fact-checks") {
  const items = checks.map((check) => {
    const { claim, url, publisher, rating, ruling, match, match_name } = check;
    const settles = match === "decides" || match === "repeats_claim";
    const written =
      check.language && check.language !== (language ?? "en") && `In ${languageName(check.language)}`;
    return el(
      "li",
      el(
        "div.row",
        el("strong", publisher ?? "Fact-check"),
        rating && pill(rating, RULING_TONES[(settles && ruling) || ""]),
      ),
      el("p", outLink(url, claim)),
      el("p.muted.small", dotted(match_name, dayInWords(check.date), written)),
    );
  });
  return listPanel(heading, items);
}

/** @param {NewsReport[]} reports */
export function coveragePanel(reports) {
  const items = reports.map(({ url, site, title, published, stance, stance_name }) =>
    el(
      "li",
      el("div.row", el("strong", site), pill(stance_name, STANCE_TONES[stance])),
      el("p", outLink(url, title)),
      published && el("p.muted.small", dayInWords(published)),
    ),
  );
  return listPanel("What others report", items);
}

/** @param {Sentence[]} sentences @param {Child} [below] */
export function sentencesPanel(sentences, below) {
  const items = sentences.map((sentence) => {
    const { name, tone } = sentenceLabel(sentence);
    return el("li", pill(name, tone), quote(sentence.text));
  });
  const caveat = el("p.muted.small", "These marks are about wording, not facts.");
  const section = listPanel("The sentences that weighed most", items, caveat, below);
  if (section) section.classList.add("sentences");
  return section;
}

/** A search reveals the claim, so it is a plain link that nothing follows before the reader does.
 * @param {Pick<Result, "claims" | "searches">} result */
export function claimsPanel({ claims, searches = [] }) {
  const byClaim = Map.groupBy(searches, ({ claim }) => claim);
  const items = [...new Set([...byClaim.keys(), ...claims])].map((claim) => {
    const links = byClaim.get(claim)?.map(({ url, service }) => outLink(url, service));
    return el("li", quote(claim), links && el("p.row.small", el("span.muted", "Search in"), links));
  });
  const caveat = searches.length > 0 && el("p.muted.small", "A search sends the claim to that service.");
  return listPanel("Claims worth checking", items, caveat);
}

/** Green is kept for results that have a ground for it. @param {Pick<Result, "signals" | "tone">} result */
export function signalsPanel({ signals, tone }) {
  const lowering = tone === "good" ? "good" : "neutral";
  const items = signals.map(({ title, contribution, effect, sentence }) =>
    el(
      "li",
      el("div.row", el("strong", title), effect && pill(effect, contribution > 0 ? "bad" : lowering)),
      el("p", sentence),
    ),
  );
  return listPanel("Why", items);
}

/** The summary names what is rated, which may be one subdomain or section of the site. @param {Source} source */
export function sitePanel({ site, grade, grade_name, summary }) {
  const said = summary || `No imported list rates ${site}.`;
  return panel("The site", el("p", pill(grade_name, GRADE_TONES[grade ?? ""])), el("p.small", said));
}

/** What can be quoted, the strongest kind first. @param {Result} result @param {Child} [belowSentences] */
export function quotedPanels({ fact_checks, coverage = [], sentences, language, ground }, belowSentences) {
  const checks = factChecksPanel(fact_checks.filter(isMatching), language);
  const reports = coveragePanel(coverage);
  const reportsLead = ground === "coverage" || (ground !== "ruling" && coverage[0]?.stance === "disputes");
  return [
    ...(reportsLead ? [reports, checks] : [checks, reports]),
    sentencesPanel(sentences, belowSentences),
  ];
}

/** The rest of the evidence, apart from the sharers. @param {Result} result */
export function backgroundPanels(result) {
  const { source, verdict, language, fact_checks } = result;
  const hasVerdict = verdict !== "not_checked";
  const related = factChecksPanel(
    fact_checks.filter((check) => !isMatching(check)),
    language,
    "Related fact-checks",
  );
  const panels = [
    claimsPanel(result),
    signalsPanel(result),
    source && (hasVerdict || source.summary) && sitePanel(source),
  ];
  // Without a verdict, a related check is the best that there is to read.
  return hasVerdict ? [...panels, related] : [related, ...panels];
}
