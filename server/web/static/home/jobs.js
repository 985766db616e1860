import { call, follow } from "../api.js";

/** Starts a job and shows its progress in `status`. Rejects unless it ends well. */
export async function runJob(path, body, status) {
  const job = await follow(await call(path, body), ({ message }) => (status.textContent = message));
  if (job.state !== "done") throw new Error(job.error || "The job was cancelled.");
  return job;
}
