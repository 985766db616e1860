// The window that checks a link, a selection, a picture or a pasted message.

import { callServer } from "../common/api.js";
import { isDown } from "../common/errors.js";
import { loadSettings } from "../common/settings.js";
import { byId, el, fill } from "../shared/dom.js";
import { messageOf } from "../shared/format.js";
import { checkArticle, checkedParts, sendParts } from "../shared/parts.js";
import { mayBeMisread, wordsPanel } from "../shared/words.js";
import "./page.js";
import { heading, report, serverDown } from "./report.js";

const main = byId("report");
const box = byId("text", HTMLTextAreaElement);
let latest = 0;

/** @param {CheckedPart} part */
function partView(part) {
  const view = el("article");
  async function recheck(article = part.article) {
    Object.assign(part, { article, result: await checkArticle(article, callServer) });
    draw();
  }
  function draw() {
    const words = mayBeMisread(part) && wordsPanel(part, recheck);
    fill(view, report(part.result, { article: part.article, words, recheck: () => recheck() }));
  }
  draw();
  return view;
}

/** @param {Parameters<typeof sendParts>[0]} input */
async function check(input) {
  const mine = ++latest;
  /** @param {import("../shared/dom.js").Children[]} content */
  const show = (...content) => mine === latest && fill(main, ...content);
  show(heading("idle", "Checking…"));
  try {
    const job = await sendParts(input, callServer);
    const { parts, notes } = await checkedParts(job, callServer, ({ message }) =>
      show(heading("idle", "Checking…", message)),
    );
    show(notes.length > 0 && el("p.muted", notes.join(" ")), parts.map(partView));
  } catch (error) {
    if (isDown(error)) show(serverDown((await loadSettings()).server));
    else show(heading("down", "Not checked"), el("p", messageOf(error)));
  }
}

byId("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  void check({ text: box.value });
});
addEventListener("paste", (event) => {
  const { files = [], types = [] } = event.clipboardData ?? {};
  if (files.length && !types.some((type) => type === "text/plain")) void check({ files: [...files] });
});
addEventListener("keydown", (event) => event.key === "Escape" && close());

const key = location.hash.slice(1);
const { text, picture, refusal } = /** @type {import("../background/menus.js").CheckRequest} */ (
  (await chrome.storage.session.get(key))[key] ?? {}
);
await chrome.storage.session.remove(key);
if (refusal) fill(main, heading("not_checked", "Not checked"), el("p", refusal));
if (picture) {
  const bytes = Uint8Array.from(atob(picture.slice(picture.indexOf(",") + 1)), (char) => char.charCodeAt(0));
  await check({ files: [new File([bytes], "The picture")] });
} else if (text) {
  box.value = text;
  await check({ text });
} else box.focus();
