// Sends each form with a data-call to the API, and keeps a running job's progress live.

import { call, follow } from "../api.js";
import { redraw } from "./redraw.js";

const LINES_SHOWN = 5;
const DOUBLE_CLICK_MS = 500;
const RETRY_MS = 2000;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function show(id, text, tone) {
  const notice = document.getElementById(id);
  if (!notice) return;
  notice.textContent = text;
  notice.hidden = !text;
  if (tone) notice.classList.add(tone);
  if (text) notice.scrollIntoView({ block: "nearest" });
}

/** Says what a reply holds that the page, drawn afresh, could not. */
function showOutcome(reply) {
  if (reply.token) show("outcome", `Copy the new token now; it is not shown again.\n${reply.token}`);
  if (!reply.unreadable) return;
  if (reply.held) return show("outcome", "Held until you confirm it. Nothing has changed yet.", "caution");
  const lines = [...reply.unreadable, ...reply.conflicts];
  const rest = lines.length > LINES_SHOWN ? ["“See the rows”, under History, lists them all."] : [];
  show("outcome", [reply.summary, ...lines.slice(0, LINES_SHOWN), ...rest].join("\n"), lines.length ? "caution" : "good");
}

async function send(form) {
  const [method, path] = form.dataset.call.split(" ");
  const { file, ...fields } = Object.fromEntries(new FormData(form));
  if (file) return call(`${path}?${new URLSearchParams({ name: file.name, ...fields })}`, file, method);
  return call(path, form.dataset.body ? JSON.parse(form.dataset.body) : fields, method);
}

/** A job outlives a restart of the server, so a call that fails is tried again. */
async function watchJob() {
  const panel = document.querySelector("[data-job]");
  const status = panel?.querySelector("[role=status]");
  while (panel?.isConnected) {
    try {
      await follow(await call(`jobs/${panel.dataset.job}`), (job) => {
        if (!panel.isConnected) throw new Error("The page was drawn afresh.");
        const log = panel.querySelector(".log");
        panel.querySelector("progress").value = job.progress;
        status.textContent = job.message;
        log.textContent = job.log.join("\n");
        log.scrollTop = log.scrollHeight;
      });
      if (!panel.isConnected) return;
      await redraw();
      return watchJob();
    } catch (error) {
      status.textContent = error.message;
      await pause(RETRY_MS);
    }
  }
}

function setBusy(busy) {
  for (const button of document.querySelectorAll("[data-call] button")) button.disabled = busy;
}

// Another button takes the place of the one that was pressed, and a double click must not reach it.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("[data-call] button")) event.preventDefault();
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.call) return;
  event.preventDefault();
  if (form.dataset.ask && !confirm(form.dataset.ask)) return;
  const focused = form.contains(document.activeElement) ? document.activeElement : event.submitter;
  const sending = send(form);
  setBusy(true);
  const [{ value: reply, reason: fault }] = await Promise.allSettled([sending, pause(DOUBLE_CLICK_MS)]);
  // Also after a fault, which often means that the page is out of date. The form then keeps its text.
  await redraw(reply && form, focused).catch(() => focused.focus());
  setBusy(false);
  if (reply) showOutcome(reply);
  else show("fault", fault.message);
  watchJob();
});

watchJob();
