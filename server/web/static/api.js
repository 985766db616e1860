// Calls to this server's API.

import { follow as followJob } from "./shared/jobs.js";

const csrfToken = document.querySelector('meta[name="csrf-token"]')?.getAttribute("content") ?? "";

/**
 * A file or a form is sent as it is, and any other body as JSON. Rejects with a message that can be shown.
 * @param {string} path Below /api/v1, unless it starts with a slash. @param {object} [body] @returns {Promise<any>}
 */
export async function call(path, body, method = body ? "POST" : "GET") {
  const isRaw = body instanceof Blob || body instanceof FormData;
  const type = isRaw ? "application/octet-stream" : "application/json";
  const response = await fetch(path.startsWith("/") ? path : `/api/v1/${path}`, {
    method,
    headers: { ...(!(body instanceof FormData) && { "Content-Type": type }), "X-CSRF-Token": csrfToken },
    body: isRaw ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error("Factlight's server is not answering. Start it with “factlight serve” and try again.");
  });
  const reply = response.status === 204 ? {} : await response.json().catch(() => null);
  if (!response.ok || !reply) {
    const message = reply?.error?.message ?? `The server answered with an error (HTTP ${response.status}).`;
    throw Object.assign(new Error(message), { status: response.status });
  }
  return reply;
}

/** Passes a job to `report` until it ends, and resolves with how it ended.
 * @param {Job} job @param {(job: Job) => unknown} report */
export const follow = (job, report) => followJob(job, call, report);
