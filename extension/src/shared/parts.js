// Handing anything to the server, which splits it into parts and checks each.

import { finished } from "./jobs.js";

/** @type {Verdict[]} */
const URGENCY = ["likely_false", "satire", "unclear", "not_checked", "no_warning"];

/** @param {CheckedPart} part */
const rank = ({ result }) => URGENCY.indexOf(result.verdict);

/**
 * @param {{ text?: string, files?: File[] }} input @param {Call} call @param {(job: Job) => unknown} report
 * @returns {Promise<Checked>} The most urgent part first.
 */
export async function checkParts({ text, files = [] }, call, report) {
  const form = new FormData();
  if (text?.trim()) form.append("text", text);
  for (const file of files) form.append("file", file);
  const job = await finished(await call("parts?check=true&thumbnails=true", form), call, report);
  const { parts, results, tally, notes } = /** @type {Reading} */ (job.result);
  const checked = parts.map(({ article, thumbnail }, place) => ({
    article,
    thumbnail,
    result: /** @type {Result} */ (results[place]),
  }));
  const needsCount = tally.parts !== 1 || tally.greetings > 0 || tally.repeats > 0;
  return {
    parts: checked.sort((a, b) => rank(a) - rank(b)),
    notes: [...(needsCount ? [tally.summary] : []), ...notes],
  };
}

/** @param {ArticleInput} article @param {Call} call @returns {Promise<Result>} */
export const checkArticle = (article, call) => call("check?text=true", article);
