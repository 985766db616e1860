// The live list: fetching it, keeping the reader's place in it, and the analyst's keys.

import { call } from "../api.js";
import { statusView } from "./status.js";
import { ACTIONS, ago, storyCard } from "./story.js";

const EVERY = 2_000;
const PAGE = 40;
const MOST = 1_000;
const SEEN_KEY = "watch: listed up to";

const byId = (id) => document.getElementById(id);
const [board, filters, list, fault, toast] = ["board", "filters", "stories", "fault", "toast"].map(byId);
const isAnalyst = "analyst" in board.dataset;
const showStatus = statusView(change);

let shown = new Map(); // by id: the story, and its card
let limit = PAGE;
let latest = 0;
let undo = null;
let isUnreachable = false;
// By the server's clock, so that a browser's wrong one marks nothing wrongly. A first visit has nothing new.
let lastVisit = localStorage.getItem(SEEN_KEY);

function query() {
  const { since, topic, all, dismissed } = filters.elements;
  const narrowed = topic.value.trim() || all.checked ? { topic: topic.value.trim() } : {};
  return new URLSearchParams({ since: since.value, dismissed: dismissed.checked, limit, ...narrowed });
}

function showFault(message) {
  fault.textContent = message;
  fault.hidden = !message;
  if (message && !isUnreachable) fault.scrollIntoView({ block: "nearest" });
}

/** A card is made anew only when its story has changed, and not while someone is reading its sharers. */
function cardFor(story) {
  const old = shown.get(story.id);
  const same = (pick) => JSON.stringify(pick(old.story)) === JSON.stringify(pick(story));
  const isOpen = old?.card.querySelector("details")?.open;
  if (old && (same((all) => all) || (isOpen && same(({ signals, sharers, dismissed }) => [signals, sharers, dismissed])))) return old;
  const card = storyCard(story, Date.parse(story.listed_at) > lastVisit, isAnalyst && ((key) => act(story.id, key)));
  card.querySelector("details")?.toggleAttribute("open", Boolean(isOpen));
  return { story, card };
}

function showStories(stories) {
  const newest = Math.max(0, ...stories.map(({ listed_at }) => Date.parse(listed_at)));
  lastVisit ??= newest;
  localStorage.setItem(SEEN_KEY, Math.max(newest, localStorage.getItem(SEEN_KEY)));

  const focused = document.activeElement;
  const picked = focused.closest(".story")?.id;
  shown = new Map(stories.map((story) => [story.id, cardFor(story)]));
  const cards = [...shown.values()].map(({ card }) => card);
  for (const card of [...list.children]) if (!cards.includes(card)) card.remove();
  cards.forEach((card, place) => list.children[place] === card || list.insertBefore(card, list.children[place] ?? null));
  if (picked) (focused.isConnected ? focused : shown.get(picked)?.card)?.focus({ preventScroll: true });
  for (const time of list.querySelectorAll("time")) time.textContent = ago(time.dateTime);
}

/** Only the latest request may show its reply, whatever order the replies come in. */
async function refresh() {
  const mine = ++latest;
  try {
    const { stories, more, status } = await call(`watch?${query()}`);
    if (mine !== latest) return;
    showStatus(status);
    showStories(stories);
    board.hidden = !status.on && !status.events && !stories.length && !filters.topic.value;
    byId("empty").hidden = stories.length > 0;
    byId("more").hidden = !more || limit >= MOST;
    if (isUnreachable) showFault("");
    isUnreachable = false;
  } catch (error) {
    isUnreachable = true;
    showFault(error.message);
  }
}

async function change(work) {
  try {
    await work();
    showFault("");
  } catch (error) {
    showFault(error.message);
  }
  await refresh();
}

function offerUndo(message, reverse) {
  undo = reverse;
  toast.hidden = !reverse;
  toast.firstChild.textContent = message;
}

function act(id, key) {
  const { story, card } = shown.get(id);
  const { name, label } = ACTIONS[key];
  const title = `“${(story.title ?? story.url).slice(0, 60)}”`;
  const dismiss = (dismissed) => call(`watch/stories/${id}/dismiss`, { dismissed });
  (card.nextElementSibling ?? card).focus();
  return change(async () => {
    if (label) {
      const { label_id } = await call(`watch/stories/${id}/label`, { label });
      offerUndo(`Labelled ${title} as ${name.toLowerCase()}.`, () => call(`labels/${label_id}`, undefined, "DELETE"));
    } else {
      await dismiss(!story.dismissed);
      offerUndo(`${story.dismissed ? "Brought back" : "Dismissed"} ${title}.`, () => dismiss(story.dismissed));
    }
  });
}

function takeBack() {
  if (undo) change(undo);
  offerUndo("", null);
}

document.onkeydown = (event) => {
  const isTyping = event.target.closest("input:not([type=radio], [type=checkbox]), textarea, dialog");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const card = event.target.closest(".story");
  if (key === "j") (card ? card.nextElementSibling : list.firstElementChild)?.focus();
  else if (key === "k") card?.previousElementSibling?.focus();
  else if (key === "u") takeBack();
  else if (card && isAnalyst && Object.hasOwn(ACTIONS, key) && !event.repeat) act(card.id, key);
};
toast.lastChild.onclick = takeBack;
filters.onsubmit = (event) => event.preventDefault();
filters.oninput = () => {
  limit = PAGE;
  refresh();
};
byId("more").onclick = () => {
  limit = Math.min(2 * limit, MOST);
  refresh();
};
document.onvisibilitychange = () => document.hidden || refresh();

while (true) {
  if (!document.hidden || !latest) await refresh();
  await new Promise((resolve) => setTimeout(resolve, EVERY));
}
