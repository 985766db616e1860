// What arrived about a case.

import { button, el, outLink, pill } from "../shared/dom.js";
import { dotted, languageName } from "../shared/format.js";
import { ago, counted, WORDS } from "./words.js";

const ORIGINS = {
  picture: "read from a picture",
  pdf: "read from a PDF",
  recording: "heard in a recording",
  video_link: "a video's description",
  chat: "from a chat",
};
const LABEL_TONES = { fake: "bad", real: "good", satire: "satire" };

/** Arrivals with the same link and words are one story, and are shown once. @returns {object[][]} */
export const storiesOf = (arrivals) => [
  ...Map.groupBy(arrivals, ({ url, title, text }) => JSON.stringify([url, title, text])).values(),
];

/** A message that is short enough to be a claim. */
export function shortMessage({ url, title, text }) {
  const words = [title, text].filter(Boolean).join(" ").replace(/\s+/g, " ");
  return !url && words.length <= WORDS.mostClaimChars ? words : null;
}

/**
 * @param {object[]} same The arrivals of one story.
 * @param {{split?: Function, remove: Function, decide: Function}} actions
 */
export function storyItem(same, { split, remove, decide }) {
  const [{ url, title, text, origin, language, label }] = same;
  const kinds = [...Map.groupBy(same, ({ kind_name }) => kind_name)];
  const reach = Math.max(...same.map((arrival) => arrival.reach));
  const facts = dotted(
    ORIGINS[origin],
    language && language !== "en" && `in ${languageName(language)}`,
    reach > 0 && counted(reach, "share"),
    same.find((arrival) => arrival.sent_by)?.sent_by,
    ago(same.at(-1).sent_at),
  );
  const small = (words, act) => button(words, () => act(same), { className: "link small" });
  return el(
    "li.story",
    el(
      "div.row",
      kinds.map(([name, some]) => el("strong.small", some.length > 1 ? `${name} × ${some.length}` : name)),
      label && pill(`Labelled ${WORDS.labels[label]}`, LABEL_TONES[label]),
      el("span.muted.small", facts),
      el("span.row.push", split && small("Split off", split), small("Delete", remove)),
    ),
    url && el("p", outLink(url, url)),
    (title || text) &&
      el("div.sent.lines", { dir: "auto", tabIndex: 0 }, title && el("strong", `${title}\n`), text),
    same.map((arrival) => remarks(arrival, decide)),
  );
}

function remarks(arrival, decide) {
  const { comment, suggested_label, report } = arrival;
  const choice = ([label, name]) =>
    button(`Label ${name}`, () => decide(arrival, label), { className: "small" });
  return [
    suggested_label && el("p.small", `The reader says that it is ${WORDS.labels[suggested_label]}.`),
    comment && el("blockquote.lines", { dir: "auto" }, comment),
    report &&
      el(
        "div.row.decide",
        Object.entries(WORDS.labels).map(choice),
        button("Reject the report", () => decide(arrival, null), { className: "link small" }),
      ),
  ];
}

/** Tick boxes for the stories that a ruling also labels. Those that were ticked stay so. */
export function labelChoices(arrivals, ticked) {
  const choice = ([{ id, url, title, text }]) =>
    el(
      "label",
      el("input", { type: "checkbox", name: "label", value: id, checked: ticked.includes(String(id)) }),
      el("span", { dir: "auto" }, dotted(title ?? text?.slice(0, 200), url)),
    );
  return [el("legend", "Also label these stories"), storiesOf(arrivals).map(choice)];
}
