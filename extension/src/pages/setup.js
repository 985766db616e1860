// What is left to do before Factlight works in full.

import { isLoopback } from "../common/addresses.js";
import { askWorker } from "../common/messages.js";
import { DEFAULTS } from "../common/settings.js";
import { h, link } from "../ui/dom.js";
import { action } from "./action.js";

/** @param {string} server */
export function howToStart(server) {
  const { hostname, port } = new URL(server);
  if (!isLoopback(hostname))
    return h(
      "p",
      {},
      `Nothing answers at ${server}. Check your connection and the options, or tell its admin.`,
    );
  const serve = `factlight serve${port && port !== new URL(DEFAULTS.server).port ? ` --port ${port}` : ""}`;
  return h(
    "p",
    {},
    "To have it start whenever you log in, run ",
    h("code", {}, "factlight setup"),
    " once in a terminal. To start it just for now, run ",
    h("code", {}, serve),
    ". Checks then resume by themselves.",
  );
}

/** @param {SetupStatus} status */
export function upgradeNotice({ upgrade }) {
  return upgrade && h("p", { className: "notice" }, upgrade);
}

/** @param {SetupStatus} status */
export function missingSteps({ steps }) {
  const outcome = h("p", { role: "status" });
  const rows = steps
    .filter(({ missing }) => missing)
    .map(({ name, title, missing }) => {
      // The server cannot tell whether the browser that it called did open.
      const open = async () =>
        link("If nothing opened, go to the setup page.", await askWorker("openSetup", name));
      const fix = Object.assign(action("Set up", open, outcome), { ariaLabel: `Set up: ${title}` });
      return h("div", { className: "step lead" }, h("p", {}, missing), fix);
    });
  return (
    rows.length > 0 &&
    h("section", { className: "notice stack" }, h("h3", {}, "Still to set up"), ...rows, outcome)
  );
}
