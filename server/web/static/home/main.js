// The form at the top of the page, and the offer to fetch site ratings.

import { call } from "../api.js";
import { runJob } from "./jobs.js";
import { whileBusy } from "./dom.js";
import { resultView } from "./result.js";

const LINK = /^(?:[a-z]+:\/\/\S+|(?:[\p{L}\d-]+\.)+\p{L}{2,}(?::\d+)?(?:[/?#]\S*)?)$/iu;
const LARGEST_FILE = 10_000_000;

const isLink = (text) => text.length < 10_000 && LINK.test(text.trim());
const byId = (id) => document.getElementById(id);
const [form, box, origin, picker] = ["ask", "article", "origin", "file"].map(byId);
const [status, fault, result] = ["status", "fault", "result"].map(byId);

let latest = 0;
let chosenFile = null;

const say = (message) => (status.textContent = message);

/** Only the latest check may show its result, whatever order the replies come in. */
async function check(getArticle, outcome = "") {
  const mine = ++latest;
  fault.hidden = true;
  result.ariaBusy = "true";
  try {
    const article = await getArticle();
    say(article.text || article.html ? "Checking…" : "Fetching the page…");
    const reply = await call("check?text=true", article);
    if (mine !== latest) return;
    const again = (found) => mine === latest && check(() => article, found);
    result.replaceChildren(...resultView(reply, outcome, again));
    result.hidden = false;
    box.scrollTop = 0;
    result.querySelector("h2").focus();
    say("");
  } catch (error) {
    if (mine !== latest) return;
    say("");
    fault.textContent = error.message;
    fault.hidden = false;
    result.hidden = true;
  }
  result.ariaBusy = "false";
}

async function currentArticle() {
  if (chosenFile?.size > LARGEST_FILE) throw new Error(`${chosenFile.name} is larger than 10 MB.`);
  const query = new URLSearchParams({ name: chosenFile?.name ?? "" });
  const article = await call(`/read?${query}`, chosenFile ?? new Blob([box.value]));
  const url = article.url ?? origin.value.trim();
  if (url && !isLink(url) && !article.url) throw new Error("The story's link is not a web address.");
  return url ? { ...article, url } : article;
}

const placeholder = box.placeholder;

/** A link given for one story must not stay behind for the next, or it would lend its site's rating. */
function inputChanged(file, isNewStory) {
  chosenFile = file;
  if (isNewStory) origin.value = "";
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
  check(currentArticle);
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

byId("fetch-ratings")?.addEventListener("click", ({ target: button }) => {
  const progress = byId("ratings-status");
  whileBusy(button, progress, async () => {
    await runJob("admin/sources/fetch", { ratings: true }, progress);
    const { lists } = await call("sources");
    const describe = (list) => `${list.publisher}: ${list.error ?? `${list.sites.toLocaleString("en")} sites`}`;
    progress.textContent = lists.filter((list) => list.imported || list.error).map(describe).join(" · ");
    button.hidden = !lists.some((list) => list.error);
  });
});
