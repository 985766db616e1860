// Handing anything to the server, which splits it into parts and checks each.

import { dotted } from "./format.js";
import { finished } from "./jobs.js";

/** @type {Verdict[]} */
const URGENCY = ["likely_false", "satire", "unclear", "not_checked", "no_warning"];

/** @param {CheckedPart} part */
const rank = ({ result }) => URGENCY.indexOf(result.verdict);

/** @param {{ text?: string, files?: File[] }} input @param {Call} call @returns {Promise<Job>} */
export function sendParts({ text, files = [] }, call) {
  const form = new FormData();
  if (text?.trim()) form.append("text", text);
  for (const file of files) form.append("file", file);
  return call("parts?check=true&thumbnails=true", form);
}

/**
 * @param {Job} job From `sendParts`. @param {Call} call @param {(job: Job) => unknown} report
 * @returns {Promise<Checked>} The most urgent part first.
 */
export async function checkedParts(job, call, report) {
  const { parts, results, tally, notes } = /** @type {Reading} */ (
    (await finished(job, call, report)).result
  );
  const checked = parts.map(({ article, thumbnail }, place) => ({
    article,
    thumbnail,
    result: /** @type {Result} */ (results[place]),
  }));
  const isOneThing = tally.parts === 1 && !tally.greetings && !tally.repeats && !tally.omitted;
  return {
    parts: checked.sort((a, b) => rank(a) - rank(b)),
    notes: isOneThing ? notes : [tally.summary, ...notes],
  };
}

/** @param {ArticleInput} article @param {Call} call @returns {Promise<Result>} */
export const checkArticle = (article, call) => call("check?text=true", article);

/** Its file or row, and which piece of that it is. @param {CheckedPart} part */
export const partName = ({ article: { id, part } }) => dotted(id && String(id), part);
