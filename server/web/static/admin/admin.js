// Sends each form with a data-call to the API, and keeps a running job's progress live.

import { call, follow } from "../api.js";

const LINES_SHOWN = 30;

function show(id, text) {
  const notice = document.getElementById(id);
  notice.textContent = text;
  notice.hidden = !text;
  if (text) notice.scrollIntoView({ block: "nearest" });
}

/** What a reply says that the page, drawn afresh, could not. */
function outcome(reply) {
  if (reply.token) return `Copy the new token now; it is not shown again.\n${reply.token}`;
  if (!reply.unreadable) return "";
  const lines = [...reply.unreadable, ...reply.conflicts];
  const rest = lines.length > LINES_SHOWN ? [`…and ${lines.length - LINES_SHOWN} more.`] : [];
  const held = reply.held ? "Held until you confirm it: " : "";
  return [held + reply.summary, ...lines.slice(0, LINES_SHOWN), ...rest].join("\n");
}

/** Draws the page afresh without a reload, so that a new token need not be stored to be shown. */
async function redraw() {
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  document.querySelector("main").replaceWith(page.querySelector("main"));
  watchJob();
}

async function send(form) {
  const [method, path] = form.dataset.call.split(" ");
  const { file, ...fields } = Object.fromEntries(new FormData(form));
  if (file) return call(`${path}?${new URLSearchParams({ name: file.name })}`, file, method);
  return call(path, form.dataset.body ? JSON.parse(form.dataset.body) : fields, method);
}

async function watchJob() {
  const panel = document.querySelector("[data-job]");
  if (!panel) return;
  try {
    await follow(await call(`jobs/${panel.dataset.job}`), (job) => {
      const log = panel.querySelector(".log");
      panel.querySelector("progress").value = job.progress;
      panel.querySelector("[role=status]").textContent = job.message;
      log.textContent = job.log.join("\n");
      log.scrollTop = log.scrollHeight;
    });
    if (panel.isConnected) await redraw();
  } catch (error) {
    show("fault", error.message);
  }
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.call) return;
  event.preventDefault();
  if (form.dataset.ask && !confirm(form.dataset.ask)) return;
  const button = form.querySelector("button");
  button.disabled = true;
  try {
    const reply = await send(form);
    await redraw();
    if (document.getElementById("outcome")) show("outcome", outcome(reply));
  } catch (error) {
    show("fault", error.message);
    button.disabled = false;
  }
});

watchJob();
