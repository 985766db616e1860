// The live page: its filters, what counts as new, refreshing, and the keys.

import { call } from "../api.js";
import { byId } from "../shared/dom.js";
import { storyList } from "./list.js";
import { write } from "./patch.js";
import { showUnreachable, statusView } from "./status.js";
import { ACTIONS } from "./story.js";
import { refreshTimes } from "./time.js";
import { triage } from "./triage.js";

const EVERY = 2_000;
const LONGEST_WAIT = 15_000;
const PAGE = 40;
const MOST = 1_000;
const SEEN_KEY = "watch: listed up to";

const [board, filters, fault, sortButton] = ["board", "filters", "fault", "sort"].map((id) => byId(id));
const { view, since, topic, all, dismissed } = filters.elements;
const isAnalyst = "analyst" in board.dataset;
const showStatus = statusView(change);
const list = storyList(byId("stories"), (id) => (isAnalyst ? (key) => actions.act(id, key) : null));
const actions = isAnalyst && triage(list, change, () => dismissed.checked);

let limit = PAGE;
let lastRequest = 0;
let isSortWanted = false;
let latestListing = 0;

/** By the server's clock, so that a browser's wrong one marks nothing wrongly. */
const seenUntil = () => Number(localStorage.getItem(SEEN_KEY) ?? Infinity);
const linkedId = () => location.hash.match(/^#([0-9a-f]{32})$/)?.[1];

function restoreFilters() {
  const saved = new URLSearchParams(location.search);
  for (const field of [view, since, topic]) field.value = saved.get(field.name ?? field[0].name) ?? field.value;
  for (const box of [all, dismissed]) box.checked = saved.has(box.name);
}

function query() {
  const words = topic.value.trim();
  return new URLSearchParams({
    since: since.value,
    dismissed: dismissed.checked,
    only_new: view.value === "new",
    limit,
    ...((words || all.checked) && { topic: words }),
    ...(Number.isFinite(seenUntil()) && { seen_until: new Date(seenUntil()).toISOString() }),
  });
}

function whyEmpty({ status, outside_topics }) {
  if (topic.value.trim()) return `No story in this time has “${topic.value.trim()}” in its headline, link or opening.`;
  if (outside_topics?.stories) return "None of the stories in this time is about your topics.";
  if (view.value === "new") return "Nothing has been listed or flagged since you last marked all as seen.";
  return `${status.summary} A story appears once three accounts have posted its link.`;
}

/** An alert links to its story, which is shown first even if the filters would leave it out. */
async function withLinkedStory(stories) {
  const id = linkedId();
  if (!id) return stories;
  const linked = await call(`watch/stories/${id}`).catch((error) => {
    if (error.status !== 404) throw error;
    history.replaceState(null, "", location.search || location.pathname);
    showFault(error.message);
  });
  return linked ? [linked, ...stories.filter((story) => story.id !== id)] : stories;
}

function show(found, stories) {
  const { status, outside_topics } = found;
  latestListing = Date.parse(found.latest) || 0;
  if (!Number.isFinite(seenUntil())) localStorage.setItem(SEEN_KEY, latestListing); // a first visit has nothing new
  showStatus(status);
  board.hidden = !status.on && !status.events && !found.latest;
  const waiting = list.show(stories, (story) => Date.parse(story.listed_at) > seenUntil(), isSortWanted);
  isSortWanted = false;
  sortButton.hidden = waiting === null;
  write(sortButton, waiting ? `Sort in ${waiting} new` : "Sort again");
  write(byId("new-count"), found.new ? ` (${found.new.toLocaleString("en")})` : "");
  byId("seen").hidden = !found.new;
  byId("narrowed").hidden = !outside_topics;
  write(byId("narrowed"), outside_topics?.summary ?? "");
  byId("empty").hidden = byId("stories").childElementCount > 0;
  write(byId("empty").lastChild, whyEmpty(found));
  byId("more").hidden = !found.more || limit >= MOST;
  refreshTimes();
}

/** Only the latest request may show its reply, whatever order the replies come in. */
async function refresh(mustSort = false) {
  const request = ++lastRequest;
  isSortWanted ||= mustSort;
  const timeOut = new Promise((_, reject) => setTimeout(reject, LONGEST_WAIT, new Error("Factlight's server is not answering.")));
  try {
    const found = await Promise.race([call(`watch?${query()}`), timeOut]);
    const stories = await withLinkedStory(found.stories);
    if (request === lastRequest) show(found, stories);
  } catch (error) {
    if (request === lastRequest) showUnreachable(error.message);
  }
}

function showFault(message) {
  fault.firstChild.textContent = message;
  fault.hidden = !message;
}

async function change(work, mustSort) {
  try {
    await work();
    showFault("");
  } catch (error) {
    showFault(`That was not done. ${error.message}`);
  }
  await refresh(mustSort);
}

async function openLinkedStory() {
  await refresh(true);
  list.get(linkedId())?.element.focus();
}

document.onkeydown = (event) => {
  const isTyping = event.target.closest("input:not([type=radio], [type=checkbox]), textarea, dialog");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const card = event.target.closest(".story");
  if (key === "j") (card ? card.nextElementSibling : byId("stories").firstElementChild)?.focus();
  else if (key === "k") card?.previousElementSibling?.focus();
  else if (!actions || event.repeat) return;
  else if (key === "u") actions.undo();
  else if (card && Object.hasOwn(ACTIONS, key)) actions.act(card.id, key);
};
filters.onsubmit = (event) => event.preventDefault();
board.addEventListener("input", (event) => {
  if (event.target.form !== filters) return;
  limit = PAGE;
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(filters))}`);
  refresh(true);
});
byId("more").onclick = () => {
  limit = Math.min(2 * limit, MOST);
  refresh(true);
};
byId("seen").onclick = () => {
  localStorage.setItem(SEEN_KEY, latestListing);
  refresh(true);
};
sortButton.onclick = async () => {
  await refresh(true);
  board.scrollIntoView();
};
fault.lastChild.onclick = () => showFault("");
document.onvisibilitychange = () => document.hidden || refresh();
window.onhashchange = openLinkedStory;

restoreFilters();
await openLinkedStory();
while (true) {
  await new Promise((resolve) => setTimeout(resolve, EVERY));
  if (!document.hidden) await refresh();
}
