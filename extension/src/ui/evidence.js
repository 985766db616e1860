// The grounds of a verdict, as the popup, the banner and the cards in feeds show them.

import { h, link } from "./dom.js";

/** @type {Record<FactCheck["match"], string>} */
const MATCHES = {
  decides: "About this page",
  claim_on_page: "A claim on this page was checked",
  related: "Related; it may be about something else",
};

/** @param {string} title @param {import("./dom.js").Child[]} content */
export function section(title, ...content) {
  return h("section", { className: "stack" }, h("h3", {}, title), ...content);
}

/** @param {Result} result */
export function reasonList({ signals }) {
  return (
    signals.length > 0 &&
    h("ul", { className: "reasons" }, ...signals.map(({ sentence }) => h("li", {}, sentence)))
  );
}

/** @param {Source | null} source */
export function siteRating(source) {
  return (
    source && section("The site", h("p", {}, source.summary || `No imported list rates ${source.site}.`))
  );
}

/** @param {FactCheck[]} checks */
export function factCheckList(checks) {
  const items = checks.map(({ claim, url, publisher, rating, match }) =>
    h(
      "li",
      {},
      link(claim, url),
      h(
        "p",
        { className: "muted" },
        `${publisher ?? "A fact-checker"}: ${rating ?? "no rating"}. ${MATCHES[match]}.`,
      ),
    ),
  );
  return items.length > 0 && section("Fact-checks", h("ul", {}, ...items));
}
