// One part's verdict, and the panels that explain it.

import { call } from "../api.js";
import { el, outLink } from "../shared/dom.js";
import { advice, backgroundPanels, notesList, quotedPanels } from "../shared/evidence.js";
import { feedbackForm, subjectOf } from "../shared/feedback.js";
import { icon, iconFor } from "../shared/icons.js";
import { checkArticle, partName } from "../shared/parts.js";
import { sharersPanel } from "../shared/sharers.js";
import { mayBeMisread, wordsPanel } from "../shared/words.js";
import { replyActions } from "./reply.js";

/** @param {CheckedPart} part */
function verdictCard(part) {
  const { result, article } = part;
  const { verdict, tone, headline, url, title } = result;
  const name = partName(part);
  const report = verdict !== "not_checked" && feedbackForm(subjectOf(result, article), call);
  return el(
    `div.card.verdict.${tone}`,
    icon(iconFor(result), 36),
    el(
      "div",
      (name || url) && el("p.part.muted.small", name, name && url && ": ", url && outLink(url, title ?? url)),
      el("h2", { tabIndex: -1 }, headline),
      advice(result),
      notesList(result),
      el("div.actions", replyActions(part), report),
    ),
  );
}

/** @param {CheckedPart} part @param {() => unknown} onChange Called once `part` has a new result. */
export function resultView(part, onChange) {
  const { result } = part;
  const recheck = async (article = part.article) => {
    Object.assign(part, { article, result: await checkArticle(article, call) });
    onChange();
  };
  const words = wordsPanel(part, recheck);
  const wordsLead = mayBeMisread(part);
  const quoted = quotedPanels(result);
  const sentences = quoted.pop();
  /** @param {import("../shared/dom.js").Child[]} panels */
  const column = (panels) => panels.some(Boolean) && el("div.stack", panels);
  const background = [...backgroundPanels(result), sharersPanel(result, call, () => recheck())];
  return el(
    "article.stack",
    verdictCard(part),
    quoted,
    wordsLead && words,
    sentences,
    el("div.panels", column(background), column([!wordsLead && words])),
  );
}
