// A verdict in full, for the popup and for the window that checks a message.

import { askWorker } from "../common/messages.js";
import { fill, h, icon } from "../ui/dom.js";
import { factCheckList, grounds, isMatching, siteRating, strengthAndAdvice } from "../ui/evidence.js";
import { feedbackForm } from "../ui/feedback.js";
import { howToStart } from "./setup.js";
import { sharersSection } from "./sharers.js";

/** @typedef {import("../ui/dom.js").Child} Child */

/** @param {Parameters<typeof icon>[0]} look @param {string} title @param {string | null} [story] */
export function heading(look, title, story) {
  const words = h("div", {}, h("h1", {}, title), story && h("p", { className: "muted story" }, story));
  return h("header", { className: "lead", role: "status" }, icon(look, 34), words);
}

/** @param {string} server */
export function serverDown(server) {
  return [heading("down", "The server is not answering"), howToStart(server)];
}

/** That a site is not rated means something only once there are ratings. @param {Source} source */
function gradeOf({ grade, grade_name }) {
  if (grade) return grade_name;
  const words = h("span");
  askWorker("setup")
    .then(({ steps }) => steps.some(({ name, missing }) => name === "ratings" && missing))
    .catch(() => false)
    .then((missing) => fill(words, missing ? "No site ratings are imported yet" : grade_name));
  return words;
}

/** A text has no link to name it by, so the text itself is reported. @param {Result} result */
function reportForm({ url, title, text, verdict, error }) {
  if (url) return !error && feedbackForm({ url });
  return verdict !== "not_checked" && feedbackForm({ text: [title, text].filter(Boolean).join("\n\n") });
}

/** @param {Result} result @param {() => unknown} recheck @param {Child} [belowSentences] @returns {Child[]} */
export function report(result, recheck, belowSentences) {
  const { verdict, headline, part, title, url, source, reason, error } = result;
  const related = result.fact_checks.filter((check) => !isMatching(check));
  return [
    heading(verdict, headline, [part, title ?? url].filter(Boolean).join(": ")),
    strengthAndAdvice(result),
    (error ?? reason) && h("p", {}, error ?? reason),
    ...grounds(result, belowSentences),
    source && siteRating(source, gradeOf(source)),
    factCheckList(related, "Related fact-checks"),
    sharersSection(result, recheck),
    reportForm(result),
  ];
}
