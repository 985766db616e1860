// The window that checks a link, a selection or a pasted message.

import { isDown } from "../common/errors.js";
import { messageOf } from "../shared/format.js";
import { askWorker } from "../common/messages.js";
import { loadSettings } from "../common/settings.js";
import { el, fill } from "../shared/dom.js";
import { byId } from "./page.js";
import { heading, report, serverDown } from "./report.js";

/** @type {Verdict[]} */
const URGENCY = ["likely_false", "satire", "unclear", "not_checked", "no_warning"];

const main = byId("report");
const box = byId("text", HTMLTextAreaElement);
let latest = 0;

/** @param {ArticleInput} article @param {Result} result */
function partView(article, result) {
  const view = el("article", report(result, { article, recheck }));
  async function recheck() {
    const { results } = await askWorker("checkParts", [article]);
    fill(view, ...results.map((fresh) => report(fresh, { article, recheck })));
  }
  return view;
}

/** The result of each part, the most urgent first. @param {string} text */
async function viewsOf(text) {
  try {
    const { articles } = await askWorker("read", text);
    const { results } = await askWorker("checkParts", articles);
    return results
      .map((result, place) => ({ result, article: articles[place] ?? {} }))
      .sort((a, b) => URGENCY.indexOf(a.result.verdict) - URGENCY.indexOf(b.result.verdict))
      .map(({ article, result }) => partView(article, result));
  } catch (error) {
    if (isDown(error)) return serverDown((await loadSettings()).server);
    return [heading("down", "Not checked"), el("p", messageOf(error))];
  }
}

async function check() {
  const mine = ++latest;
  fill(main, heading("not_checked", "Checking…"));
  const views = await viewsOf(box.value);
  if (mine === latest) fill(main, ...views);
}

byId("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  void check();
});
addEventListener("keydown", (event) => event.key === "Escape" && close());

const key = location.hash.slice(1);
const { text, refusal } = /** @type {import("../background/menus.js").CheckRequest} */ (
  (await chrome.storage.session.get(key))[key] ?? {}
);
await chrome.storage.session.remove(key);
if (refusal) fill(main, heading("not_checked", "Not checked"), el("p", refusal));
if (text) {
  box.value = text;
  await check();
} else box.focus();
