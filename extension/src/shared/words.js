// The words that were read, with the weightiest sentences marked, and a way to correct them.

import { action, button, el, fill, panel } from "./dom.js";
import { sentenceLabel } from "./evidence.js";

const LONGEST_SHOWN = 60_000;
/** @type {Partial<Record<Origin, string>>} Words from these may have been misread. */
const READ_FROM = { picture: "the picture", pdf: "the PDF", recording: "the recording" };

/** The text as paragraphs of strings and marks. A sentence may run over a line break.
 * @param {string} text @param {Sentence[]} sentences */
function marked(text, sentences) {
  const spans = sentences
    .map((sentence) => ({ ...sentence, start: text.indexOf(sentence.text) }))
    .filter((span) => span.text && span.start >= 0)
    .sort((a, b) => a.start - b.start);
  /** @type {(string | Node)[][]} */
  const paragraphs = [[]];
  /** @param {string} plain */
  const addPlain = (plain) => {
    const [first = "", ...others] = plain.split("\n");
    paragraphs.at(-1)?.push(first);
    paragraphs.push(...others.map((line) => [line]));
  };
  let done = 0;
  for (const span of spans) {
    if (span.start < done) continue;
    addPlain(text.slice(done, span.start));
    const { name, tone } = sentenceLabel(span);
    paragraphs.at(-1)?.push(el(`mark.${tone}`, { title: name }, span.text));
    done = span.start + span.text.length;
  }
  addPlain(text.slice(done));
  return paragraphs.filter((parts) => parts.some((part) => typeof part !== "string" || part.trim()));
}

/** @param {CheckedPart} part */
export const mayBeMisread = ({ article, result }) => (result.origin ?? article.origin ?? "") in READ_FROM;

/**
 * @param {CheckedPart} part
 * @param {(article: ArticleInput) => Promise<unknown>} checkCorrected
 */
export function wordsPanel({ article, result, thumbnail }, checkCorrected) {
  const { url, title, sentences } = result;
  const text = result.text ?? article.text ?? "";
  const origin = result.origin ?? article.origin;
  const source = origin && READ_FROM[origin];
  if (!text && !source) return null;
  const shown = text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
  const body = el("div.words");

  function showWords() {
    const words = el(
      "div.text",
      { tabIndex: 0, role: "group", ariaLabel: "The words that were read" },
      title && el("h4", { dir: "auto" }, marked(title, sentences)),
      marked(shown, sentences).map((parts) => el("p", { dir: "auto" }, parts)),
    );
    const edit = button(text ? "Correct the words" : "Type the words yourself", showEditor, {
      className: "link",
    });
    fill(body, text && words, el("p.small", edit));
    return edit;
  }

  function showEditor() {
    const value = [title, text].filter(Boolean).join("\n\n");
    const box = el("textarea", { value, rows: 7, dir: "auto", ariaLabel: "The words to check" });
    const status = el("p.small", { role: "status" });
    async function again() {
      if (!box.value.trim()) return "Type the words first.";
      const [heading = "", ...rest] = box.value.trim().split("\n");
      const words =
        title && rest.length ? { title: heading, text: rest.join("\n").trim() } : { text: box.value };
      const notes = ["These are the words as you typed them."];
      await checkCorrected({ id: article.id, part: article.part, url, origin, notes, ...words });
    }
    const cancel = button("Cancel", () => showWords().focus());
    fill(
      body,
      box,
      el("div.row", action("Check again", again, status, { className: "primary" }), cancel),
      status,
    );
    box.focus();
  }

  showWords();
  const picture = thumbnail?.startsWith("data:image/") && el("img", { src: thumbnail, alt: "What you sent" });
  const section = panel(
    source ? `The words in ${source}` : "The text that was read",
    el("div.beside", picture, body),
  );
  section.classList.add("reading");
  return section;
}
