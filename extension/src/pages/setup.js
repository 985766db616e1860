// What is left to do before Factlight works in full.

import { isLoopback } from "../common/addresses.js";
import { askWorker } from "../common/messages.js";
import { DEFAULTS } from "../common/settings.js";
import { action, el, outLink } from "../shared/dom.js";

/** @param {string} server */
export function howToStart(server) {
  const { hostname, port } = new URL(server);
  if (!isLoopback(hostname))
    return el("p", `Nothing answers at ${server}. Check your connection and the options, or tell its admin.`);
  const serve = `factlight serve${port && port !== new URL(DEFAULTS.server).port ? ` --port ${port}` : ""}`;
  return el(
    "p",
    "To have it start whenever you log in, run ",
    el("code", "factlight setup"),
    " once in a terminal. To start it just for now, run ",
    el("code", serve),
    ". Checks then resume by themselves.",
  );
}

/** @param {SetupStatus} status */
export function upgradeNotice({ upgrade }) {
  return upgrade && el("p.notice", upgrade);
}

/** @param {SetupStatus} status */
export function missingSteps({ steps }) {
  const outcome = el("p", { role: "status" });
  const rows = steps
    .filter(({ missing }) => missing)
    .map(({ name, title, missing }) => {
      // The server cannot tell whether the browser that it called did open.
      const open = async () =>
        outLink(await askWorker("openSetup", name), "If nothing opened, go to the setup page.");
      const fix = action("Set up", open, outcome, { ariaLabel: `Set up: ${title}` });
      return el("div.step.lead", el("p", missing), fix);
    });
  return rows.length > 0 && el("section.notice.stack", el("h3", "Still to set up"), ...rows, outcome);
}
