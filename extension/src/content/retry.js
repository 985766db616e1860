import { CallError, isDown } from "../common/errors.js";

const FIRST_WAIT_MS = 1_000;
const LONGEST_WAIT_MS = 15_000;

/** Whether a later try may succeed. @param {unknown} error */
export function isTemporary(error) {
  return isDown(error) || (error instanceof CallError && error.status === 429);
}

/** Wait longer after each failure, and then until the reader is looking. @param {number} failures */
export async function backOff(failures) {
  await new Promise((done) => setTimeout(done, Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS)));
  if (document.hidden)
    await new Promise((done) => document.addEventListener("visibilitychange", done, { once: true }));
  // Once the extension is updated or removed, its old scripts have nobody left to ask.
  if (!chrome.runtime?.id) await new Promise(() => {});
}
