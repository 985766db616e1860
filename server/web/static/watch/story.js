// One story's card. It is built once, and then only the parts that change are replaced.

import { el, outLink, pill } from "../shared/dom.js";
import { coveragePanel, factChecksPanel, isMatching } from "../shared/evidence.js";
import { icon, iconFor } from "../shared/icons.js";
import { patch, write } from "./patch.js";
import { spreadPlot } from "./plot.js";
import { sharersView } from "./sharers.js";
import { timeAgo } from "./time.js";

/** By their keys. */
export const ACTIONS = {
  f: { name: "False", label: "fake" },
  r: { name: "Real", label: "real" },
  s: { name: "Satire", label: "satire" },
  d: { name: "Dismiss" },
  c: { name: "Send to the desk" },
};

const present = (...items) => items.filter(Boolean);

function factItem([kind, value]) {
  if (kind === "case") return el("span", el("a", { href: `/desk#case=${value}` }, "At the desk"));
  return kind === "since" ? el("span", "First seen ", timeAgo(value)) : el("span", value);
}

function reasonItem([title, sentence]) {
  return title ? el("li", el("strong", title), " ", el("span", sentence)) : el("li.muted", sentence);
}

function actionButtons(act) {
  const button = (key) => {
    const control = el("button", { type: "button", ariaKeyShortcuts: key }, ACTIONS[key].name);
    // The second click of a double click would land on whichever card has taken this one's place.
    control.onclick = (event) => event.detail > 1 || act(key);
    return [key, control];
  };
  return Object.fromEntries(Object.keys(ACTIONS).map(button));
}

/** `act(key)` carries out one of the ACTIONS; a reader has none. Returns the card, and the function that fills it. */
export function storyCard(id, act) {
  const [sign, headline, marks, title] = [el("div.symbol"), el("strong.headline"), el("span.row"), el("h2")];
  const [facts, reasons, evidence] = [el("p.row.facts.muted.small"), el("ul.reasons"), el("div.evidence")];
  const [plot, reach, sharers] = [el("div"), el("figcaption"), sharersView()];
  const buttons = act ? actionButtons(act) : null;
  const element = el(
    "article.card.story",
    { id, tabIndex: 0 },
    sign,
    el("div", el("p.row", headline, marks), title, facts, reasons, evidence),
    el("div.side", el("figure.spread", plot, reach), buttons && el("div.actions", Object.values(buttons))),
    sharers.element,
  );
  // It stays open, since closing would move the next card from under the pointer.
  element.addEventListener("focusin", () => element.classList.add("picked"));

  let tone = "neutral";
  function show(story, isNew) {
    element.classList.remove(tone);
    element.classList.add((tone = story.tone));
    element.classList.toggle("quiet", !["likely_false", "unclear"].includes(story.verdict) && !story.stake);
    element.classList.toggle("dismissed", story.dismissed);
    patch(sign, [iconFor(story)], (name) => icon(name, 24));
    write(headline, story.headline);
    const stake = story.stake && [`${story.stake_name}: unverified`, "caution"];
    patch(marks, present(isNew && ["New", "new"], story.alerted && ["Alert", "bad"], stake), (mark) => pill(...mark));
    patch(title, [[story.url, story.title || story.url]], (link) => outLink(...link));
    const origin = story.found_by && ["text", `From ${story.found_by}`];
    const atTheDesk = act && story.case && ["case", story.case];
    patch(facts, present(story.source && ["text", story.source.site], ["since", story.first_seen], origin, atTheDesk), factItem);
    const remarks = present(story.error ?? story.reason, ...story.notes).map((remark) => ["", remark]);
    patch(reasons, [...story.signals.map((signal) => [signal.title, signal.sentence]), ...remarks], reasonItem);
    const found = Object.entries({ checks: story.fact_checks.filter(isMatching), coverage: story.coverage });
    patch(evidence, found.filter(([, items]) => items.length), ([kind, items]) =>
      kind === "checks" ? factChecksPanel(items, story.language) : coveragePanel(items),
    );
    // The line runs on to now, so it is also redrawn each minute.
    const spread = story.posts > 0 && [story.spread, `Its spread: ${story.reach}`, Math.floor(Date.now() / 60_000)];
    patch(plot, present(spread), ([points, description]) => spreadPlot(points, description));
    write(reach, story.reach);
    sharers.show(story);
    if (!buttons) return;
    for (const key of "frs") buttons[key].ariaPressed = String(story.label === ACTIONS[key].label);
    write(buttons.d, story.dismissed ? "Bring back" : ACTIONS.d.name);
    buttons.c.hidden = Boolean(story.case);
  }
  return { element, show };
}
