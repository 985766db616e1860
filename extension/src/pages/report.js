// A verdict in full, for the popup and for the context menu's window.

import { isLoopback } from "../common/addresses.js";
import { DEFAULTS } from "../common/settings.js";
import { accountDetails, accountName } from "../ui/account.js";
import { h, icon } from "../ui/dom.js";
import { factCheckList, reasonList, section, siteRating } from "../ui/evidence.js";
import { feedbackForm } from "../ui/feedback.js";
import { BADGE_NAMES } from "../ui/looks.js";

/** @typedef {import("../ui/dom.js").Child} Child */

/** @param {Parameters<typeof icon>[0]} look @param {string} title @param {string | null} [story] */
export function heading(look, title, story) {
  const words = h("div", {}, h("h1", {}, title), story && h("p", { className: "muted story" }, story));
  return h("header", { className: "lead", role: "status" }, icon(look, 34), words);
}

/** @param {string} server */
export function howToStart(server) {
  const { hostname, port } = new URL(server);
  if (!isLoopback(hostname))
    return h(
      "p",
      {},
      `Nothing answers at ${server}. Check your connection and the options, or tell its admin.`,
    );
  const command = `factlight serve${port && port !== new URL(DEFAULTS.server).port ? ` --port ${port}` : ""}`;
  return h(
    "p",
    {},
    "Start it with ",
    h("code", {}, command),
    " in a terminal, or ",
    h("code", {}, "make run"),
    " in Factlight's folder. Checks then resume by themselves.",
  );
}

/** @param {string} server */
export function serverDown(server) {
  return [heading("down", "The server is not answering"), howToStart(server)];
}

/** @param {AccountResult} record */
function sharer(record) {
  const name = h("strong", {}, accountName(record));
  if (record.badge === "unknown")
    return h("li", {}, name, h("span", { className: "muted" }, ` ${BADGE_NAMES.unknown}`));
  const line = h(
    "summary",
    {},
    icon(record.badge, 16),
    name,
    ` ${BADGE_NAMES[record.badge]}`,
    h("p", { className: "muted" }, record.summary),
  );
  const details = h("details", {}, line);
  details.addEventListener("toggle", () => details.append(accountDetails(record.account)), { once: true });
  return h("li", { className: "sharer" }, details);
}

/** @param {Result} result @param {Child[]} actions @returns {Child[]} */
export function report(result, ...actions) {
  const { reason, error, sharers, url } = result;
  const siteIsAReason = result.signals.some(({ sentence }) => sentence === result.source?.summary);
  return [
    heading(result.verdict, result.headline, result.title),
    (error ?? reason) && h("p", {}, error ?? reason),
    reasonList(result),
    !siteIsAReason && siteRating(result.source),
    factCheckList(result.fact_checks),
    sharers.length > 0 && section("First sharers", h("ul", {}, ...sharers.map(sharer))),
    ...actions,
    url && !error && feedbackForm({ url }),
  ];
}
