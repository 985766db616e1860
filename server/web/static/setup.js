// The buttons that do a step of setting up, on any page, the folder's Copy button, and the wait for the extension.

import { call } from "./api.js";
import { finished } from "./shared/jobs.js";

for (const button of document.querySelectorAll("button[data-step]")) {
  const status = button.closest(".step").querySelector("[role=status]");
  button.onclick = async () => {
    const { job } = await call(`admin/setup/${button.dataset.step}`, {});
    if (job) await finished(job, call, ({ message }) => (status.textContent = message));
    location.reload();
  };
}

for (const button of document.querySelectorAll("button[data-copy]")) {
  button.onclick = async () => {
    await navigator.clipboard.writeText(button.dataset.copy);
    button.textContent = "Copied";
  };
}

if (document.querySelector("[data-waiting]")) {
  setInterval(async () => {
    const { steps } = await call("setup");
    if (steps.some(({ name, done }) => name === "extension" && done)) location.reload();
  }, 2000);
}
