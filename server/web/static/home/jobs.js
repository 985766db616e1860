import { follow } from "../api.js";

/** Shows a job's progress in `status`. Rejects unless it ends well. */
export async function finished(started, status) {
  const job = await follow(started, ({ message }) => (status.textContent = message));
  if (job.state !== "done") throw new Error(job.error || "The job was cancelled.");
  return job;
}
