// The steps of setting up, on any page. A step is drawn anew by itself, so nothing that is being typed is lost.

import { call } from "./api.js";
import { el, fill } from "./shared/dom.js";
import { messageOf } from "./shared/format.js";
import { finished } from "./shared/jobs.js";

const POLL_MS = 2_000;

/** Shows the step as the server now has it. The check page drops one that is done. @param {Element} step */
async function redraw(step, outcome = "") {
  const reply = await fetch(location.pathname, { headers: { Accept: "text/html" } }).catch(() => null);
  if (!reply?.ok || reply.redirected) return fill(statusOf(step), outcome);
  const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById(step.id);
  if (!fresh) return step.remove();
  step.replaceWith(fresh);
  fill(statusOf(fresh), outcome);
  activate(fresh);
}

/** @param {Element} step */
const statusOf = (step) => /** @type {Element} */ (step.querySelector("[role=status]"));

/** @param {Element} step @param {HTMLButtonElement} button @param {() => Promise<{ job: Job | null, message?: string }>} start */
async function run(step, button, start) {
  button.disabled = true;
  const [bar, words] = [el("progress", { ariaLabel: "Progress" }), el("span")];
  fill(statusOf(step), words, bar);
  /** @param {Job} job */
  function report({ progress, message }) {
    if (words.textContent !== message) words.textContent = message;
    if (progress) bar.value = progress;
  }
  const outcome = await start()
    .then(async ({ job, message }) => (job ? (await finished(job, call, report)).message : message))
    .catch(messageOf);
  button.disabled = false;
  await redraw(step, outcome);
}

/** For what ends elsewhere: the extension's first call, or a download that only an admin may follow.
 * @param {Element} step */
async function awaitChange(step) {
  for (;;) {
    await new Promise((done) => setTimeout(done, POLL_MS));
    /** @type {SetupStatus | null} */
    const status = await call("setup").catch(() => null);
    const now = status?.steps.find(({ name }) => name === step.id);
    if (now && (now.name === "extension" ? now.done : !now.job_id)) return redraw(step);
  }
}

/** @param {Element} step */
function activate(step) {
  for (const button of step.querySelectorAll("button")) {
    const { step: name, job, copy } = button.dataset;
    if (name) button.onclick = () => run(step, button, () => call(`admin/setup/${name}`, {}));
    if (job) void run(step, button, async () => ({ job: await call(`jobs/${job}`) }));
    if (copy) button.onclick = () => navigator.clipboard.writeText(copy).then(() => fill(button, "Copied"));
  }
  if (step.querySelector("[data-awaited]")) void awaitChange(step);
}

document.querySelectorAll(".step").forEach(activate);
