const POLL_MS = 500;

/** Passes a job to `report` until it ends, and resolves with how it ended.
 * @param {Job} job @param {Call} call @param {(job: Job) => unknown} report */
export async function follow(job, call, report) {
  while (job.state === "queued" || job.state === "running") {
    report(job);
    await new Promise((done) => setTimeout(done, POLL_MS));
    job = await call(`jobs/${encodeURIComponent(job.id)}`).catch((error) => {
      throw error.status === 404
        ? new Error("The server was restarted, or this has expired. Try it again.")
        : error;
    });
  }
  return job;
}

/** Like `follow`, but rejects unless the job ends well.
 * @param {Job} started @param {Call} call @param {(job: Job) => unknown} report */
export async function finished(started, call, report) {
  const job = await follow(started, call, report);
  if (job.state !== "done") throw new Error(job.error || "It was cancelled.");
  return job;
}
