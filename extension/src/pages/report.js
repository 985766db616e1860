// A verdict in full, for the popup and for the window that checks a message.

import { webAddress, whyPrivate } from "../common/addresses.js";
import { callServer } from "../common/api.js";
import { el } from "../shared/dom.js";
import { advice, backgroundPanels, notesList, quotedPanels } from "../shared/evidence.js";
import { feedbackForm, subjectOf } from "../shared/feedback.js";
import { icon, iconFor } from "../shared/icons.js";
import { sharersPanel } from "../shared/sharers.js";
import { howToStart } from "./setup.js";

/** @typedef {import("../shared/dom.js").Child} Child */

/** @param {import("../shared/icons.js").IconName} iconName @param {string} title @param {string | null} [story] */
export function heading(iconName, title, story) {
  const words = el("div", el("h1", title), story && el("p.muted.story", story));
  return el("header.lead", { role: "status" }, icon(iconName, 34), words);
}

/** @param {string} server */
export function serverDown(server) {
  return [heading("down", "The server is not answering"), howToStart(server)];
}

/**
 * @param {Result} result
 * @param {{ recheck: () => unknown, article?: ArticleInput, words?: Child, belowSentences?: Child }} options
 * @returns {Child[]}
 */
export function report(result, { recheck, article, words, belowSentences }) {
  const { verdict, headline, part, title, url, error } = result;
  const address = webAddress(url);
  const isReportable = url ? !error : verdict !== "not_checked";
  return [
    heading(iconFor(result), headline, [part, title ?? url].filter(Boolean).join(": ")),
    ...advice(result),
    notesList(result),
    words,
    ...quotedPanels(result, belowSentences),
    ...backgroundPanels(result),
    sharersPanel(result, callServer, address && !whyPrivate(address) ? recheck : null),
    isReportable && feedbackForm(subjectOf(result, article), callServer),
  ];
}
