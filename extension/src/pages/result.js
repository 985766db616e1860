// The window that answers the context menu.

import { isDown, messageOf } from "../common/errors.js";
import { askWorker } from "../common/messages.js";
import { loadSettings } from "../common/settings.js";
import { button, fill, h } from "../ui/dom.js";
import { section } from "../ui/evidence.js";
import { byId } from "./page.js";
import { heading, report, serverDown } from "./report.js";

const main = byId("report");

/** @param {ArticleInput} article */
async function check(article) {
  const subject = article.url ?? article.text;
  fill(main, heading("not_checked", "Checking…", subject));
  try {
    const result = await askWorker("check", { article, asked: true });
    const sentences = result.sentences.map(({ text }) => h("li", {}, `“${text}”`));
    const weightiest =
      sentences.length > 0 && section("Sentences that weighed most", h("ul", {}, ...sentences));
    fill(main, ...report({ ...result, title: result.title || subject || null }, weightiest));
  } catch (error) {
    const problem = isDown(error)
      ? serverDown((await loadSettings()).server)
      : [heading("down", "Not checked"), h("p", {}, messageOf(error))];
    fill(
      main,
      ...problem,
      h(
        "div",
        {},
        button("Try again", () => check(article)),
      ),
    );
  }
}

addEventListener("keydown", (event) => event.key === "Escape" && close());

const key = location.hash.slice(1);
const request = /** @type {{ article?: ArticleInput, refusal?: string } | undefined} */ (
  (await chrome.storage.session.get(key))[key]
);
await chrome.storage.session.remove(key);
if (request?.article) await check(request.article);
else
  fill(
    main,
    heading("not_checked", "Not checked"),
    h("p", {}, request?.refusal ?? "Choose the link or the text again."),
  );
