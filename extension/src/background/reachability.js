import { callServer } from "../common/api.js";
import { isDown } from "../common/errors.js";
import { showServerState } from "./toolbar.js";

// The alarm exists while the server is down. Unlike a timer or a variable, it outlives the worker.
const ALARM = "server-down";

/** @param {boolean} down */
async function record(down) {
  if (down === Boolean(await chrome.alarms.get(ALARM))) return;
  await (down ? chrome.alarms.create(ALARM, { periodInMinutes: 0.5 }) : chrome.alarms.clear(ALARM));
  await showServerState(down);
}

/** Call the server, and let the toolbar show whether it answered. @param {string} path @param {object} [body] */
export async function call(path, body) {
  try {
    const reply = await callServer(path, body);
    void record(false);
    return reply;
  } catch (error) {
    void record(isDown(error));
    throw error;
  }
}

/** An alarm can survive a restart of the browser, which resets the icon. */
export async function restoreIcon() {
  await showServerState(Boolean(await chrome.alarms.get(ALARM)));
}
