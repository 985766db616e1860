// The form at the top of the page.

import { call } from "../api.js";
import { resultView } from "./result.js";

const LINK = /^(?:[a-z]+:\/\/\S+|(?:[\p{L}\d-]+\.)+\p{L}{2,}(?::\d+)?(?:[/?#]\S*)?)$/iu;
const LARGEST_FILE = 10_000_000;
const URGENCY = ["likely_false", "satire", "unclear", "not_checked", "no_warning"];

const isLink = (text) => text.length < 10_000 && LINK.test(text.trim());
const byId = (id) => document.getElementById(id);
const [form, box, origin, picker] = ["ask", "article", "origin", "file"].map(byId);
const [status, fault, result] = ["status", "fault", "result"].map(byId);

let latest = 0;
let originUsed = false; // by a check, so that any new text is another story's
let chosenFile = null;

const say = (message) => (status.textContent = message);

/** Keeps the page in this tab's history entry, so that Back finds it again. The server stores nothing. */
function remember(checked) {
  try {
    history.replaceState({ typed: box.value, origin: origin.value, checked }, "");
  } catch {
    history.replaceState(null, ""); // too large for the browser to keep
  }
}

/** `checked` holds each article with its result. */
function show(checked) {
  const mine = latest;
  const viewOf = (row, outcome) => {
    const view = resultView(row.result, outcome, async (found) => {
      row.result = await call("check?text=true", row.article);
      if (mine !== latest) return;
      view.replaceWith(viewOf(row, found));
      remember(checked);
    });
    return view;
  };
  result.replaceChildren(...checked.map((row) => viewOf(row, "")));
  result.hidden = false;
  remember(checked);
}

async function resultsFor(articles) {
  if (articles.length === 1) return [await call("check?text=true", articles[0])];
  return (await call("check/batch?text=true", { articles })).results;
}

/** Only the latest check may show its result, whatever order the replies come in. */
async function check() {
  const mine = ++latest;
  fault.hidden = true;
  result.ariaBusy = "true";
  try {
    const { articles, left_out: leftOut } = await readInput();
    say(articles.every(({ text, html }) => text || html) ? "Checking…" : "Fetching…");
    const results = await resultsFor(articles);
    if (mine !== latest) return;
    const checked = articles.map((article, place) => ({ article, result: results[place] }));
    show(checked.sort((a, b) => URGENCY.indexOf(a.result.verdict) - URGENCY.indexOf(b.result.verdict)));
    say(leftOut.join(" "));
    box.scrollTop = 0;
    result.querySelector("h2").focus({ preventScroll: true });
    if (result.offsetTop > innerHeight / 3 && matchMedia("(width < 46rem)").matches) result.scrollIntoView();
  } catch (error) {
    if (mine !== latest) return;
    fault.textContent = error.message;
    fault.hidden = false;
    result.hidden = true;
    say("");
  }
  result.ariaBusy = "false";
}

async function readInput() {
  if (chosenFile?.size > LARGEST_FILE) throw new Error(`${chosenFile.name} is larger than 10 MB.`);
  const query = new URLSearchParams({ name: chosenFile?.name ?? "" });
  const read = await call(`/read?${query}`, chosenFile ?? new Blob([box.value]));
  const [first] = read.articles;
  const url = origin.value.trim();
  if (!url || first.url) return read;
  if (!isLink(url)) throw new Error("The story's link is not a web address.");
  originUsed = true;
  first.url = url;
  return read;
}

const placeholder = box.placeholder;

/** A link given for one story must not stay behind for the next, or it would lend its site's rating. */
function inputChanged(file, isNewStory) {
  chosenFile = file;
  if (isNewStory || originUsed) origin.value = "";
  originUsed = false;
  box.placeholder = file ? file.name : placeholder;
  byId("origin-row").hidden = !file && (!box.value.trim() || isLink(box.value));
}

function replaceInput(text, file = null) {
  box.value = text;
  inputChanged(file, true);
  form.requestSubmit();
}

form.onsubmit = (event) => {
  event.preventDefault();
  check();
};
box.oninput = (event) => inputChanged(null, !box.value || Boolean(chosenFile) || event.inputType === "insertFromPaste");
box.onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  if (event.ctrlKey || event.metaKey || isLink(box.value)) {
    event.preventDefault();
    form.requestSubmit();
  }
};
byId("try").onclick = () => replaceInput(byId("example").content.textContent);
byId("choose").onclick = () => picker.click();
picker.onchange = () => {
  if (picker.files.length) replaceInput("", picker.files[0]);
  picker.value = "";
};

if (history.state?.checked) {
  box.value = history.state.typed;
  inputChanged(null, true);
  origin.value = history.state.origin;
  originUsed = true;
  show(history.state.checked);
}

document.ondragover = (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
};
document.ondragleave = () => document.body.classList.remove("dropping");
document.ondrop = (event) => {
  document.body.classList.remove("dropping");
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  replaceInput("", event.dataTransfer.files[0]);
};
