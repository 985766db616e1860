// The text that was read, with the sentences that weighed most marked in it.

import { el, panel } from "./dom.js";

const LONGEST_SHOWN = 60_000;

const mark = (text, weight) =>
  el(`mark.${weight > 0 ? "bad" : "good"}`, { title: `Reads like ${weight > 0 ? "false" : "ordinary"} news` }, text);

/** The text as paragraphs of strings and marks. A sentence may run over a line break. */
function marked(text, sentences) {
  const spans = sentences
    .map((sentence) => ({ ...sentence, start: text.indexOf(sentence.text) }))
    .filter((span) => span.text && span.start >= 0)
    .sort((a, b) => a.start - b.start);
  const paragraphs = [[]];
  const addPlain = (plain) => {
    const [first, ...others] = plain.split(/\s*\n\s*/);
    paragraphs.at(-1).push(first);
    paragraphs.push(...others.map((line) => [line]));
  };
  let done = 0;
  for (const span of spans) {
    if (span.start < done) continue;
    addPlain(text.slice(done, span.start));
    paragraphs.at(-1).push(mark(span.text, span.weight));
    done = span.start + span.text.length;
  }
  addPlain(text.slice(done));
  return paragraphs;
}

export function readingPanel({ title, text, sentences }) {
  const shown = text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
  const body = el(
    "div.text",
    { tabIndex: 0, role: "group", ariaLabel: "The article's text" },
    title && el("h4", marked(title, sentences).flat()),
    marked(shown, sentences).map((parts) => el("p", parts)),
  );
  const key = [
    body.querySelector("mark.bad") && mark("Reads like false news", 1),
    body.querySelector("mark.good") && mark("Reads like ordinary news", -1),
  ].filter(Boolean);
  const section = panel(
    key.length ? "The sentences that weighed most" : "The text that was read",
    body,
    key.length > 0 && el("p.row.muted.small", key, el("span", "Marks are about wording, not facts.")),
  );
  section.classList.add("reading");
  return section;
}
