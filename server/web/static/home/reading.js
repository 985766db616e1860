// The sentences that weighed most, the claims worth checking, and the text that was read.

import { el, panel, pill } from "./dom.js";

const LONGEST_SHOWN = 60_000;

const toneOf = (weight) => (weight > 0 ? "bad" : "good");
const nameOf = ({ weight, technique_name }) => technique_name ?? `Reads like ${weight > 0 ? "false" : "ordinary"} news`;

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
    paragraphs.at(-1).push(el(`mark.${toneOf(span.weight)}`, { title: nameOf(span) }, span.text));
    done = span.start + span.text.length;
  }
  addPlain(text.slice(done));
  return paragraphs;
}

export function sentencesPanel({ sentences }) {
  const item = (sentence) => el("li", pill([nameOf(sentence), toneOf(sentence.weight)]), el("p.quote", sentence.text));
  const note = el("p.muted.small", "These marks are about wording, not facts.");
  const section = panel("The sentences that weighed most", el("ul", sentences.map(item)), note);
  section.classList.add("sentences");
  return section;
}

export const claimsPanel = ({ claims }) =>
  panel("Claims worth checking", el("ul", claims.map((claim) => el("li", el("p.quote", claim)))));

export function readingPanel({ title, text, sentences }) {
  const shown = text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
  const body = el(
    "div.text",
    { tabIndex: 0, role: "group", ariaLabel: "The article's text" },
    title && el("h4", marked(title, sentences).flat()),
    marked(shown, sentences).map((parts) => el("p", parts)),
  );
  const section = panel("The text that was read", body);
  section.classList.add("reading");
  return section;
}
