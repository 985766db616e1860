// Registering with the server, which then knows that the extension is connected and says what is still missing.

import { isLoopback } from "../common/addresses.js";
import { CallError } from "../common/errors.js";
import { loadSettings } from "../common/settings.js";
import { call } from "./reachability.js";
import { showOutdated } from "./toolbar.js";

const REGISTER_MINUTES = 60;
const OLD_SERVER =
  "The server is older than this extension. Upgrade it and start it again, or tell its admin.";

/** @returns {Promise<SetupStatus>} */
export async function register() {
  const { version } = chrome.runtime.getManifest();
  const status = await call("setup/extension", { version }).catch(async (error) => {
    if (!(error instanceof CallError && error.status === 404)) throw error;
    await call("health");
    return { version: "0", steps: [] };
  });
  if (version.localeCompare(status.version, "en", { numeric: true }) > 0) status.upgrade = OLD_SERVER;
  await showOutdated(Boolean(status.upgrade));
  return status;
}

/** The toolbar shows a server that is away, and the popup any other failure. */
export const registerQuietly = () => register().catch(() => {});

export async function registerHourly() {
  await chrome.alarms.create("greeting", { periodInMinutes: REGISTER_MINUTES });
  await registerQuietly();
}

/**
 * A server on this machine opens its setup page in the owner's browser, signed in. Any other is opened here.
 * @param {string} step @returns {Promise<string>} The page's address.
 */
export async function openSetup(step) {
  const { server } = await loadSettings();
  const page = `/setup#${step}`;
  const opened =
    isLoopback(new URL(server).hostname) &&
    (await call(`/sign-in/owner?next=${encodeURIComponent(page)}`, {}).then(
      () => true,
      () => false,
    ));
  if (!opened) await chrome.tabs.create({ url: server + page });
  return server + page;
}
