// What is put in a post: a badge beside an account, a mark on a link or on a debunked claim.

import { callThroughWorker } from "../common/messages.js";
import { accountDetails } from "../shared/account.js";
import { button, el } from "../shared/dom.js";
import { icon, iconFor } from "../shared/icons.js";
import { styleSheet } from "../ui/theme.js";
import { coveragePanel, factChecksPanel, isMatching, sitePanel } from "../shared/evidence.js";
import { feedbackForm } from "../shared/feedback.js";
import { accountName } from "../shared/format.js";
import { createHost } from "../ui/shadow.js";
import { openCard } from "./card.js";

const STYLE = styleSheet(`
button { position: absolute; display: flex; align-items: center; gap: 5px; padding: 2px; border: 0; background: none; }
button.labelled { padding: 3px 8px 3px 5px; background: #1b1e23; color: #fff; box-shadow: 0 0 0 1px #fff8;
  font: 600 12px/16px system-ui, sans-serif; white-space: nowrap; }
button span { overflow: hidden; text-overflow: ellipsis; }
button:not(.labelled) span { display: none; }`);

/**
 * @typedef {object} Mark
 * @property {"badge" | "link" | "claim"} kind
 * @property {Element} element What it belongs to.
 * @property {boolean} card Whether that is a link's preview card.
 * @property {string} subject The account, the address or the words.
 * @property {import("../shared/icons.js").IconName} iconName
 * @property {string} title
 * @property {string} summary
 * @property {() => import("../shared/dom.js").Child[]} details
 */
/** @typedef {{ mark: Mark, host: HTMLElement, control: HTMLElement }} ShownMark */

/** @param {Author} author @param {AccountResult | undefined} record @returns {Mark | null} */
export function badgeMark({ account, element }, record) {
  if (!record || record.badge === "unknown") return null;
  return {
    kind: "badge",
    element,
    card: false,
    subject: account,
    iconName: record.badge,
    title: `${accountName({ ...record, handle: null })}: ${record.badge_name}`,
    summary: record.summary,
    details: () => [accountDetails(record, callThroughWorker)],
  };
}

/** @param {FeedLink} link @param {LinkResult} result @returns {[Mark["iconName"], string] | null} */
function linkWarning({ siteOnly }, { verdict, tone, headline, source }) {
  // A ruling on a site's home page says nothing of the unseen page that a card leads to.
  const ruled = siteOnly ? "not_checked" : verdict;
  if (ruled === "likely_false" || ruled === "satire") return [iconFor({ verdict, tone }), headline];
  if (ruled === "no_warning" || (source?.grade !== "low" && source?.grade !== "satire")) return null;
  return [source.grade === "low" ? "low_rated" : "satire", `Linked site: ${source.grade_name}`];
}

/** @param {FeedLink} link @param {LinkResult | undefined} result @returns {Mark | null} */
export function linkMark(link, result) {
  const warning = result && linkWarning(link, result);
  if (!warning) return null;
  const [iconName, title] = warning;
  const summary = (link.siteOnly ? result.source?.summary : result.summary) ?? "";
  const details = () =>
    link.siteOnly
      ? []
      : [
          factChecksPanel(result.fact_checks),
          result.source?.grade && summary !== result.source.summary && sitePanel(result.source),
          feedbackForm({ url: link.url }, callThroughWorker),
        ];
  return {
    kind: "link",
    element: link.element,
    card: link.card,
    subject: link.url,
    iconName,
    title,
    summary,
    details,
  };
}

/** @param {import("./words.js").Words} words @param {Result | null | undefined} result @returns {Mark | null} */
export function claimMark({ element, text }, result) {
  if (!result) return null;
  const checks = result.fact_checks.filter(isMatching);
  return {
    kind: "claim",
    element,
    card: false,
    subject: text,
    iconName: iconFor(result),
    title: result.headline,
    summary: (!checks.length && result.signals[0]?.sentence) || result.advice,
    details: () => [
      factChecksPanel(checks, result.language),
      coveragePanel(result.coverage ?? []),
      feedbackForm({ text }, callThroughWorker),
    ],
  };
}

/** @param {Mark} mark @returns {ShownMark} */
function create(mark) {
  const description = `${mark.title}. ${mark.summary}`;
  const control = button(icon(mark.iconName, 16), () => openCard(control, mark), {
    title: description,
    ariaLabel: `Factlight: ${description}`,
    ariaHasPopup: "dialog",
    className: mark.card ? "labelled" : "",
  });
  if (mark.card || mark.kind === "claim") control.append(el("span", mark.title));
  const host = createHost(mark.kind, STYLE, control);
  // A quoted post can itself be a link.
  host.addEventListener("click", (event) => event.preventDefault());
  mark.element.after(host);
  return { mark, host, control };
}

/** @param {Mark} a @param {Mark} b */
const isSame = (a, b) =>
  a.element === b.element && a.subject === b.subject && a.title === b.title && a.summary === b.summary;

/** The marks of one post. */
export class PostMarks {
  /** @type {ShownMark[]} */
  #shown = [];

  /** Show just these, leaving alone those that are already right. @param {Mark[]} marks */
  show(marks) {
    const next = marks.map(
      (mark) => this.#shown.find((old) => old.host.isConnected && isSame(old.mark, mark)) ?? create(mark),
    );
    for (const old of this.#shown) if (!next.includes(old)) old.host.remove();
    return (this.#shown = next);
  }
}
