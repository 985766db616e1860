import { callServer } from "../common/api.js";

const POLL_MS = 700;

/**
 * Have the server ask the free platforms who shared a link; the paid ones are for analysts to spend on.
 * @param {string} url @param {(message: string) => void} onProgress
 * @returns {Promise<string>} The server's last word on it.
 */
export async function lookForSharers(url, onProgress) {
  /** @type {{ platforms: { name: string, ready: boolean, cost_per_link: number }[] }} */
  const { platforms } = await callServer("collect/platforms");
  const ready = platforms.filter((each) => each.ready && !each.cost_per_link).map((each) => each.name);
  if (!ready.length)
    throw new Error("The server has no platform to ask. Run “factlight connect bluesky” on it to add one.");

  /** @type {Job} */
  let job = await callServer("collect", { url, platforms: ready });
  while (job.state === "queued" || job.state === "running") {
    onProgress(job.message || "Looking for sharers…");
    await new Promise((done) => setTimeout(done, POLL_MS));
    job = await callServer(`jobs/${encodeURIComponent(job.id)}`);
  }
  if (job.state !== "done") throw new Error(job.error ?? "The search was cancelled.");
  return job.message;
}
