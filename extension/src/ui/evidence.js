// The grounds of a verdict, as the popup, the banner and the cards in feeds show them. Results bring their own words.

import { h, link } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

/** @param {string} title @param {Child[]} content */
export function section(title, ...content) {
  return h("section", { className: "stack" }, h("h3", {}, title), ...content);
}

/** Nothing where there are no items. @param {string} title @param {HTMLElement[]} items @param {Child[]} below */
function list(title, items, ...below) {
  return items.length > 0 && section(title, h("ul", {}, ...items), ...below);
}

/** @param {FactCheck} check */
export const isMatching = ({ match }) => match !== "related";

/** @param {Result} result */
export function strengthAndAdvice({ strength, advice }) {
  return advice && h("p", {}, strength && h("strong", {}, `${strength}. `), advice);
}

/** @param {FactCheck[]} checks */
export function factCheckList(checks, title = "Fact-checks") {
  const items = checks.map(({ claim, url, publisher, rating, date, match_name }) =>
    h(
      "li",
      {},
      h("strong", {}, [publisher, rating].filter(Boolean).join(": ")),
      h("p", {}, link(claim, url)),
      h("p", { className: "muted small" }, [match_name, date?.slice(0, 10)].filter(Boolean).join(" · ")),
    ),
  );
  return list(title, items);
}

/** @param {Result["sentences"][number]} sentence */
function markedSentence({ text, weight, technique_name }) {
  const name = technique_name && h("strong", { className: "small bad" }, technique_name);
  return h("li", { className: weight > 0 ? "quote raises" : "quote" }, name, h("p", {}, text));
}

/** @param {Result["signals"][number]} signal */
function reason({ title, contribution, effect, sentence }) {
  const direction = effect && h("span", { className: `small ${contribution > 0 ? "bad" : "good"}` }, effect);
  return h("li", {}, h("div", { className: "row" }, h("strong", {}, title), direction), h("p", {}, sentence));
}

/** What can be quoted comes first. @param {Result} result @param {Child} [belowSentences] @returns {Child[]} */
export function grounds({ fact_checks, sentences, claims, signals }, belowSentences) {
  const aboutWording = h("p", { className: "muted small" }, "These marks are about wording, not facts.");
  return [
    factCheckList(fact_checks.filter(isMatching)),
    list("Sentences that weighed most", sentences.map(markedSentence), aboutWording, belowSentences),
    list(
      "Claims worth checking",
      claims.map((claim) => h("li", { className: "quote" }, claim)),
    ),
    list("Why", signals.map(reason)),
  ];
}

/** Only the summary names what is rated, which may be one subdomain or section of the site.
 * @param {Source} source @param {Child} [grade] In place of its grade's name. */
export function siteRating({ grade_name, summary }, grade = grade_name) {
  return section("The site", h("p", {}, h("strong", {}, grade, ". "), summary));
}
