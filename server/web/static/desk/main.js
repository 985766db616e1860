// The desk's page. The address's fragment says what is shown: `view`, and one of `case`, `ruling` or `rule`.

import { call } from "../api.js";
import { byId, el, fill, panel } from "../shared/dom.js";
import { caseView } from "./case.js";
import { openPublishing } from "./publishing.js";
import * as queue from "./queue.js";
import { rulingCard, rulingForm } from "./ruling.js";
import { say, sayFailure, undo } from "./toast.js";

const POLL_MS = 5000;
const detail = byId("detail");
const sideBySide = matchMedia("(min-width: 56rem)");
const place = () => new URLSearchParams(location.hash.slice(1));
const view = () => place().get("view") ?? "open";
const reloadQueue = () => queue.load().catch((error) => queue.showTrouble(error.message));
let openCase = null;

const desk = {
  team: () => queue.team,
  changed: () => {
    followMerge();
    return reloadQueue();
  },
  open: (id) => (location.hash = `view=${view()}&case=${id}`),
  next: () => sideBySide.matches && (queue.neighbour(1) ?? queue.neighbour(-1)),
  /** Leaves a case for the row that followed it. */
  finished(id, next = desk.next()) {
    if (openCase?.id() !== id) return;
    if (next && next.id !== `case-${id}`) go(document.getElementById(next.id) ?? next);
    else location.hash = `view=${view()}`;
  },
};

/** Steps through the list without filling the browser's history. @param {HTMLAnchorElement | null} row */
function go(row) {
  if (!row) return;
  row.focus();
  queue.select(row.id);
  location.replace(row.href);
}

function followMerge() {
  if (!openCase || place().get("case") === String(openCase.id()) || !openCase.element.isConnected) return;
  history.replaceState(null, "", `#view=${view()}&case=${openCase.id()}`);
  queue.select(`case-${openCase.id()}`);
}

async function detailOf(wanted, listed) {
  if (wanted.has("case")) {
    const [found] = await Promise.all([call(`cases/${Number(wanted.get("case"))}`), listed]);
    return caseView(found, desk);
  }
  if (wanted.has("ruling")) {
    const ruling = await call(`rulings/${Number(wanted.get("ruling"))}`);
    const onChange = () => Promise.all([route(), reloadQueue()]);
    return { element: panel(`Ruling ${ruling.id}`, rulingCard(ruling, onChange)) };
  }
  const claim = wanted.get("rule");
  const save = async (ruling) => {
    location.hash = `view=rulings&ruling=${(await call("rulings", ruling)).id}`;
    say("Ruled. Anyone who checks this claim now gets it.", { tone: "good" });
    reloadQueue();
  };
  const form = rulingForm({
    start: { claim, rating: claim && "false" },
    draftKey: `ruling on ${claim}`,
    save,
  });
  return { element: panel("New ruling", form) };
}

async function route() {
  const hash = location.hash;
  const wanted = place();
  const kind = ["case", "ruling", "rule"].find((name) => wanted.has(name));
  const listed = queue.showView(view()).catch((error) => queue.showTrouble(error.message));
  openCase = null;
  queue.select(kind ? `${kind}-${wanted.get(kind)}` : null);
  byId("desk").classList.toggle("has-detail", Boolean(kind));
  if (!kind) {
    fill(detail);
    await listed;
    if (sideBySide.matches && hash === location.hash && queue.neighbour(1))
      location.replace(queue.neighbour(1).href);
    return;
  }
  // Until the next one has come, nothing may act on the one that was left.
  detail.inert = true;
  const shown = await detailOf(wanted, listed).catch((error) => ({
    element: el("p.notice.bad", error.message),
  }));
  if (hash !== location.hash) return;
  detail.inert = false;
  openCase = shown.refresh ? shown : null;
  fill(detail, el("a.back", { href: `#view=${view()}` }, "‹ Back to the list"), shown.element);
  followMerge();
  if (detail.getBoundingClientRect().top < 0) detail.scrollIntoView();
  if (kind === "rule") detail.querySelector("textarea").focus();
  else if (!sideBySide.matches) detail.querySelector("h2")?.focus({ preventScroll: true });
}

const focus = (selector) => () => document.querySelector(selector)?.focus();
const KEYS = {
  j: () => go(queue.neighbour(1)),
  k: () => go(queue.neighbour(-1)),
  "/": focus("#search"),
  r: focus(".ruling-form:not([hidden]) textarea, #correct"),
  n: focus("[name=text]"),
  a: () => openCase?.take(),
  m: () => openCase?.merge(),
  e: () => openCase?.close(),
  z: undo,
  "?": () => byId("keys").showModal(),
};

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const isTyping = event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  const arrow = event.target.matches("#rows > *") && { ArrowDown: "j", ArrowUp: "k" }[event.key];
  // A held key may step through the list, but must not close one case after another.
  const isAllowed = !isTyping && (!event.repeat || "jk".includes(arrow || event.key));
  const act = event.key === "Escape" ? queue.focusSelected : isAllowed && KEYS[arrow || event.key];
  if (!act) return;
  event.preventDefault();
  act();
});

async function poll() {
  if (!document.hidden) {
    try {
      await queue.load(true);
      await openCase?.refresh();
      followMerge();
    } catch (error) {
      queue.showTrouble(error.message);
    }
  }
  setTimeout(poll, POLL_MS);
}

byId("show-keys").onclick = KEYS["?"];
byId("publishing").onclick = () => openPublishing().catch(sayFailure);
window.addEventListener("hashchange", route);
route();
setTimeout(poll, POLL_MS);
