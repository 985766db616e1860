import { styleSheet } from "../ui/theme.js";
import { shownText } from "./visible.js";

const NAME = "factlight";
// Highlights paint over text without touching the page's elements.
const style = styleSheet(
  `::highlight(${NAME}) { background: #ffe27a; color: #111; text-decoration: underline dotted; }`,
);
// The server's reading of a page may differ from it in spaces and punctuation.
const WORDS = /[\p{L}\p{N}]+/gu;

/** Mark these sentences and scroll to the first. @param {Result["sentences"]} sentences @returns {number} How many were found. */
export function markSentences(sentences) {
  CSS.highlights.delete(NAME);
  if (!sentences.length) return 0;

  let letters = "";
  /** @type {{ at: number, node: Text, offset: number }[]} */
  const words = [];
  for (const node of shownText(document.body)) {
    for (const word of node.data.matchAll(WORDS)) {
      words.push({ at: letters.length, node, offset: word.index });
      letters += word[0];
    }
  }
  /** @param {number} index @param {number} past @returns {[Text, number]} */
  const place = (index, past) => {
    const word = /** @type {(typeof words)[0]} */ (words.findLast(({ at }) => at <= index));
    return [word.node, word.offset + index - word.at + past];
  };

  const ranges = sentences.flatMap(({ text }) => {
    const wanted = text.match(WORDS)?.join("");
    const start = wanted ? letters.indexOf(wanted) : -1;
    if (!wanted || start < 0) return [];
    const range = new Range();
    range.setStart(...place(start, 0));
    range.setEnd(...place(start + wanted.length - 1, 1));
    return [range];
  });
  if (!document.adoptedStyleSheets.includes(style)) document.adoptedStyleSheets.push(style);
  CSS.highlights.set(NAME, new Highlight(...ranges));
  ranges[0]?.startContainer.parentElement?.scrollIntoView({ block: "center" });
  return ranges.length;
}
