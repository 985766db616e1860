// Calls between the worker, the tabs and the extension's pages. Errors cross over with their status.

import { CallError } from "./errors.js";
import { messageOf } from "../shared/format.js";

/** @typedef {import("../background/main.js").Requests} WorkerRequests */
/** @typedef {import("../content/main.js").Requests} TabRequests */

/** @param {Record<string, (body: any, sender: chrome.runtime.MessageSender) => unknown>} handlers */
export function answer(handlers) {
  chrome.runtime.onMessage.addListener(({ type, body }, sender, respond) => {
    const handler = handlers[type];
    if (!handler) return false;
    (async () => handler(body, sender))().then(
      (value) => respond({ value }),
      (error) => respond({ error: messageOf(error), status: error.status ?? 500 }),
    );
    return true;
  });
}

/** @param {{ value?: any, error?: string, status: number }} reply */
function unwrap({ value, error, status }) {
  if (error !== undefined) throw new CallError(error, status);
  return value;
}

/**
 * @template {keyof WorkerRequests} Type
 * @param {Type} type
 * @param {Parameters<WorkerRequests[Type]>[0]} [body]
 * @returns {Promise<Awaited<ReturnType<WorkerRequests[Type]>>>}
 */
export async function askWorker(type, body) {
  const reply = await chrome.runtime.sendMessage({ type, body }).catch(() => null);
  return unwrap(reply ?? { error: "Factlight was interrupted. Try again, or reload the page.", status: 503 });
}

/** The server's API for a content script, which cannot reach the server itself. @type {Call} */
export const callThroughWorker = (path, body) => askWorker("callForCard", { path, body });

/**
 * @template {keyof TabRequests} Type
 * @param {number} tabId
 * @param {Type} type
 * @param {Parameters<TabRequests[Type]>[0]} [body]
 * @returns {Promise<Awaited<ReturnType<TabRequests[Type]>>>}
 */
export async function askTab(tabId, type, body) {
  return unwrap(await chrome.tabs.sendMessage(tabId, { type, body }));
}
