// A result as a verdict and the panels that explain it.

import { el, outLink, panel, pill } from "./dom.js";
import { readingPanel } from "./reading.js";
import { reportButton } from "./report.js";
import { sharersPanel } from "./sharers.js";

const VERDICTS = {
  likely_false: ["bad", "Check it against a source that you trust before you believe it or pass it on."],
  unclear: ["doubt", "The signs are weak or they conflict. Look for a second source."],
  no_warning: ["good", "Nothing stood out. That is no proof that the story is true."],
  satire: ["jest", "It seems to be meant as a joke, not as news."],
  not_checked: [""],
};
const SIGNALS = {
  content: "Wording",
  local_content: "Similar stories",
  social: "Early spread",
  sharers: "Sharers",
  source: "Site",
  fact_check: "Fact-check",
  label: "Analyst's label",
};
const GRADES = {
  low: ["Rated low", "bad"],
  mixed: ["Mixed ratings", "doubt"],
  high: ["Rated well", "good"],
  satire: ["Satire site", "jest"],
  platform: ["Anyone can post here"],
};
const RULING_TONES = { false: "bad", mixed: "doubt", true: "good", satire: "jest" };
const MATCHES = {
  decides: "Names this page",
  claim_on_page: "A claim on this page was checked",
  related: "Similar in meaning only; it did not affect the verdict",
};
const NOTICEABLE = 0.25;

function chance(probability) {
  const percent = Math.round(probability * 100);
  return percent < 1 ? "under 1%" : percent > 99 ? "over 99%" : `${percent}%`;
}

function verdictCard({ verdict, headline, probability, reason, error, url, title }) {
  const [tone, advice] = VERDICTS[verdict];
  const report = advice && reportButton(url);
  if (report) report.classList.add("push");
  const estimate = advice && verdict !== "satire" && `Estimated chance of being false: ${chance(probability)}`;
  return el(
    `div.card.verdict.${tone}`,
    el(`i.sign.${verdict}`),
    el(
      "div",
      el("h2", { tabIndex: -1 }, headline),
      el("p", advice ?? error ?? reason),
      el("div.row", el("span.muted.small", estimate || (!advice && title)), report),
    ),
  );
}

/** The wording's weight is measured against thresholds, not zero, so its sentence alone says which way. */
function signalItem({ name, contribution, sentence }) {
  const moves = name !== "content" && Math.abs(contribution) >= NOTICEABLE;
  const direction = contribution > 0 ? ["Raises concern", "bad"] : ["Lowers concern", "good"];
  return el("li", el("div.row", el("strong", SIGNALS[name]), moves && pill(direction)), el("p", sentence));
}

function sitePanel({ url, signals, source: { site, grade, summary } }) {
  const alreadySaid = signals.some(({ sentence }) => sentence.includes(summary));
  return panel(
    "The site",
    el("p.row", el("strong", outLink(url, site)), pill(GRADES[grade] ?? ["Not rated"])),
    summary && !alreadySaid && el("p.small", summary),
  );
}

function factCheckItem({ claim, rating, ruling, publisher, url, date, match }) {
  const tone = match === "related" ? "" : RULING_TONES[ruling];
  return el(
    "li",
    el("div.row", el("strong", publisher ?? "Fact-check"), rating && pill([rating, tone])),
    el("p.small", outLink(url, claim)),
    el("p.muted.small", [MATCHES[match], date?.slice(0, 10)].filter(Boolean).join(" · ")),
  );
}

export function resultView(result, outcome, checkAgain) {
  const { url, signals, source, fact_checks: checks } = result;
  const isStory = url && result.verdict !== "not_checked";
  const evidence = [
    signals.length > 0 && panel("Why", el("ul", signals.map(signalItem))),
    checks.length > 0 && panel("Fact-checks", el("ul", checks.map(factCheckItem))),
    source && sitePanel(result),
    isStory && sharersPanel(result, outcome, checkAgain),
  ].filter(Boolean);
  const hasText = result.text && result.verdict !== "not_checked";
  return [
    verdictCard(result),
    el("div.panels", evidence.length > 0 && el("div.stack", evidence), hasText && readingPanel(result)),
  ];
}
