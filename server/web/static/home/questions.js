// What this browser has asked the fact-checkers. The server knows no sender, so the tickets are kept here.

import { call } from "../api.js";
import { button, byId, el, fill, pill } from "../shared/dom.js";

/** @typedef {{ ticket: string, path: string, about: string }} Question */

const KEY = "questions";
const MOST_KEPT = 20;
const ABOUT_CHARS = 100;
const STATE_NAMES = { waiting: "Waiting", ruled: "Answered", closed: "Closed" };

/** @returns {Question[]} */
function kept() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {Question[]} questions */
function keep(questions) {
  try {
    localStorage.setItem(KEY, JSON.stringify(questions.slice(0, MOST_KEPT)));
  } catch {
    // Storage is blocked. The reader still has the link that was shown.
  }
  showQuestions();
}

/** @param {Question} question */
export function keepQuestion(question) {
  keep([{ ...question, about: question.about.slice(0, ABOUT_CHARS) }, ...kept()]);
}

/** @param {Question} question */
function item({ ticket, path, about }) {
  const forget = () => keep(kept().filter((other) => other.ticket !== ticket));
  const state = el("span");
  call(`tips/${encodeURIComponent(ticket)}`).then(
    (/** @type {{ state: keyof STATE_NAMES }} */ answer) => fill(state, pill(STATE_NAMES[answer.state])),
    (error) => error.status === 404 && fill(state, pill("Expired")),
  );
  const link = el("a", { href: path, dir: "auto" }, about);
  return el("li.row", link, state, button("Forget", forget, { className: "link push" }));
}

export function showQuestions() {
  const questions = kept();
  byId("questions").hidden = !questions.length;
  fill(byId("question-list"), questions.map(item));
}
