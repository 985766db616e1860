// One story's card. Its words come with it; only the colours are chosen here.

import { el, outLink, pill } from "../home/dom.js";
import { VERDICT_TONES } from "../home/result.js";
import { BADGE_TONES, sharerItem } from "../home/sharers.js";
import { spreadPlot } from "./plot.js";

export const ACTIONS = {
  f: { name: "False", label: "fake" },
  r: { name: "Real", label: "real" },
  s: { name: "Satire", label: "satire" },
  d: { name: "Dismiss" },
};
const UNITS = { day: 86_400, hour: 3_600, minute: 60 };
const relative = new Intl.RelativeTimeFormat("en");

export function ago(time) {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  const [unit, length] = Object.entries(UNITS).find(([, length]) => seconds >= length) ?? [];
  return unit ? relative.format(-Math.floor(seconds / length), unit) : "just now";
}

const nameOf = ({ named, handle, account }) => (!named ? "An account" : handle ? `@${handle}` : account);

function sharerWithPost(sharer) {
  const item = sharer.named
    ? sharerItem(sharer)
    : el("li", el("strong.small", nameOf(sharer)), el("p.muted.small", `${sharer.badge_name}. ${sharer.summary}`));
  const posted = sharer.created_at && `Posted ${ago(sharer.created_at)}`;
  item.append(el("blockquote", sharer.text), el("p.muted.small", posted && outLink(sharer.post_url, posted)));
  return item;
}

function sharersView({ sharers, first_posts_known }) {
  const accounts = [...new Map(sharers.map((sharer) => [sharer.account, sharer])).values()];
  const badges = Map.groupBy(accounts.filter(({ badge }) => BADGE_TONES[badge]), ({ badge }) => badge);
  const together = accounts.filter(({ acts_with }) => acts_with.length).length;
  const chip = (sharer) => el(`span.chip.${BADGE_TONES[sharer.badge] ?? ""}`, { title: sharer.badge_name }, nameOf(sharer));
  return el(
    "details",
    el(
      "summary",
      first_posts_known ? "First sharers" : "Sharers seen",
      [...badges].map(([badge, those]) => pill([`${those[0].badge_name}: ${those.length}`, BADGE_TONES[badge]])),
      together > 0 && pill([`Acting together: ${together}`, "doubt"]),
      el("span.chips", accounts.map(chip)),
    ),
    el("ol.sharers", sharers.map(sharerWithPost)),
  );
}

function reasonsView({ signals, error, reason, notes }) {
  const reasons = signals.map(({ title, sentence }) => el("li", el("strong", title), " ", sentence));
  const remarks = [error ?? reason, ...notes].filter(Boolean).map((remark) => el("li.muted", remark));
  return el("ul.reasons", reasons, remarks);
}

function actionsView({ dismissed }, act) {
  const button = ([key, { name, label }]) =>
    el("button", { type: "button", ariaKeyShortcuts: key, onclick: () => act(key) }, !label && dismissed ? "Bring back" : name);
  return el("div.actions", Object.entries(ACTIONS).map(button));
}

/** `act(key)` carries out one of the ACTIONS; a reader has none. */
export function storyCard(story, isNew, act) {
  const { id, verdict, headline, title, url, source, reach } = story;
  const plot = story.posts > 0 && spreadPlot(story.spread, `Its spread: ${reach}`);
  const card = el(
    `article.card.story.${VERDICT_TONES[verdict] ?? ""}`,
    { id, tabIndex: 0 },
    el(`i.sign.${verdict}`),
    el(
      "div",
      el("p.row", el("strong.headline", headline), isNew && pill(["New", "new"])),
      el("h2", outLink(url, title || url)),
      el(
        "p.row.facts.muted.small",
        source && el("span", source.site),
        el("span", "First seen ", el("time", { dateTime: story.first_seen }, ago(story.first_seen))),
        story.found_by && el("span", `From ${story.found_by}`),
      ),
      reasonsView(story),
    ),
    el("div.side", el("figure.spread", plot, el("figcaption", reach)), act && actionsView(story, act)),
    story.sharers.length > 0 && sharersView(story),
  );
  card.classList.toggle("quiet", !["likely_false", "unclear"].includes(verdict));
  card.classList.toggle("dismissed", story.dismissed);
  // It stays open, since closing would move the next card from under the pointer.
  card.addEventListener("focusin", () => card.classList.add("picked"));
  return card;
}
