// The form at the top of the page.

import { call } from "../api.js";
import { button, byId, el, fill } from "../shared/dom.js";
import { messageOf } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { checkArticle, checkedParts, sendParts } from "../shared/parts.js";
import { onFiles, takeShared } from "./files.js";
import { partsView } from "./list.js";
import { showQuestions } from "./questions.js";

const LINK = /^(?:[a-z]+:\/\/\S+|(?:[\p{L}\d-]+\.)+\p{L}{2,}(?::\d+)?(?:[/?#]\S*)?)$/iu;

const form = byId("ask", HTMLFormElement);
const box = byId("article", HTMLTextAreaElement);
const linkField = byId("origin", HTMLInputElement);
const bar = byId("bar", HTMLProgressElement);
const [status, fault, result] = [byId("status"), byId("fault"), byId("result")];
const maxBytes = Number(form.dataset.maxBytes);

/** @type {File[]} */
let files = [];
/** @type {Job | undefined} The check in progress, once the server has it. */
let job;
/** @type {Checked | undefined} */
let shown;
/** Counts checks, so that only the latest shows its result, whatever order the replies come in. */
let latest = 0;
/** What is in the form has been checked, so whatever comes next is another story. */
let isChecked = false;

/** @param {string} text */
const isLink = (text) => text.length < 10_000 && LINK.test(text.trim());

/** Keeps the page in this tab's history entry, so that Back and Reload find it again. */
function remember() {
  const typed = { text: box.value, link: linkField.value, isChecked };
  for (const state of [{ ...typed, job, shown }, typed, null]) {
    try {
      return history.replaceState(state, "");
    } catch {
      // Too large for the browser to keep.
    }
  }
}

/** @param {Checked} checked */
function show(checked) {
  shown = checked;
  fill(result, partsView(checked, remember));
  result.hidden = false;
}

/** Null ends it. @param {{ message: string, progress?: number } | null} state */
function showProgress(state) {
  status.textContent = state?.message ?? "";
  byId("working").classList.toggle("busy", Boolean(state));
  result.ariaBusy = String(Boolean(state));
  if (state?.progress) bar.value = state.progress;
  else bar.removeAttribute("value");
}

function cancel() {
  latest++;
  if (job) call(`jobs/${job.id}/cancel`, {}).catch(() => {});
  job = undefined;
  showProgress(null);
}

/** The link that was typed beside a story adds its site, its fact-checks and its sharers.
 * @param {Checked} checked @param {string} url */
async function addLink({ parts, notes }, url) {
  const [part, ...others] = parts.filter(({ article, result }) => !article.url && !result.error);
  if (!part || others.length)
    return void notes.push("The link that you gave was not used: it fits no single part.");
  part.article = { ...part.article, url };
  part.result = await checkArticle(part.article, call);
}

/** @param {string} url */
function send(url) {
  if (!box.value.trim() && !files.length)
    throw new Error("Paste a message or a link, or choose a file first.");
  if (url && !isLink(url)) throw new Error("The story's link is not a web address.");
  if (files.reduce((sum, { size }) => sum + size, 0) > maxBytes)
    throw new Error(
      `This is larger than ${maxBytes / 1e6} MB. Use “factlight check” or the desktop app for it.`,
    );
  return sendParts({ text: box.value, files }, call);
}

/** @param {Job} [resumed] A check that was running when the page was left. */
async function check(resumed) {
  cancel();
  const mine = latest;
  const url = linkField.value.trim();
  fault.hidden = true;
  showProgress({ message: files.length ? "Sending…" : "Checking…" });
  try {
    isChecked = true;
    const checked = await checkedParts(resumed ?? (await send(url)), call, (running) => {
      if (mine !== latest) return void call(`jobs/${running.id}/cancel`, {}).catch(() => {});
      const isNew = !job;
      showProgress((job = running));
      if (isNew) remember();
    });
    if (url) await addLink(checked, url);
    if (mine !== latest) return;
    show(checked);
    box.scrollTop = 0;
    // Someone who has begun the next message keeps the keyboard.
    if (isChecked)
      /** @type {HTMLElement | null} */ (result.querySelector("#tally, h2"))?.focus({ preventScroll: true });
    if (isChecked && matchMedia("(width < 46rem)").matches) result.scrollIntoView();
  } catch (error) {
    if (mine !== latest) return;
    Object.assign(fault, { textContent: messageOf(error), hidden: false });
    [result.hidden, shown, isChecked] = [true, undefined, false];
  }
  job = undefined;
  showProgress(null);
  remember();
}

function showInput() {
  /** @param {File} file */
  function chip(file) {
    const remove = () => {
      files = files.filter((other) => other !== file);
      showInput();
      box.focus();
    };
    return el(
      "li",
      el("span", file.name),
      button("✕", remove, { className: "link", ariaLabel: `Remove ${file.name}` }),
    );
  }
  fill(byId("files"), files.map(chip));
  byId("origin-row").hidden = !linkField.value && (box.value.trim() ? isLink(box.value) : files.length !== 1);
}

/** @param {string} text @param {File[]} [chosen] */
function replaceInput(text, chosen = []) {
  [box.value, files, linkField.value, isChecked] = [text, chosen, "", false];
  showInput();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  void check();
});
box.addEventListener("input", (event) => {
  // A link given for one story must not stay behind for the next, or it would lend its site's rating.
  const isPaste = event instanceof InputEvent && event.inputType === "insertFromPaste";
  if (isChecked || isPaste || !box.value) linkField.value = "";
  if (isChecked) files = [];
  isChecked = false;
  showInput();
});
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  if (event.ctrlKey || event.metaKey || isLink(box.value)) {
    event.preventDefault();
    void check();
  }
});
byId("cancel").onclick = cancel;
byId("try").onclick = () => {
  replaceInput(byId("example", HTMLTemplateElement).content.textContent);
  void check();
};
onFiles((added) => {
  // Words that are not checked yet, and files that are still being read, go along.
  const isDone = isChecked && result.ariaBusy !== "true";
  if (isDone) replaceInput("", added);
  else files = [...files, ...added];
  showInput();
  void check();
});
addEventListener("beforeunload", remember);
document.addEventListener("visibilitychange", remember);

for (const name of document.querySelectorAll("dt")) {
  name.prepend(icon(/** @type {Tone} */ (name.dataset.tone), 20));
}
showQuestions();

const before = history.state;
if (before) {
  [box.value, linkField.value, isChecked] = [before.text ?? "", before.link ?? "", before.isChecked];
  showInput();
  if (before.shown) show(before.shown);
  if (before.job) void check(before.job);
}

const shared = await takeShared();
if (shared) {
  replaceInput(shared.text, shared.files);
  // Any site can post to the share target in a tab, so only the installed app checks unasked.
  if (matchMedia("(display-mode: standalone)").matches) void check();
}
