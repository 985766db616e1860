// Calls to this server's API.

const csrfToken = document.querySelector('meta[name="csrf-token"]').content;

/** GET, or POST when there is a body. Rejects with a message that can be shown as it is. */
export async function call(path, body) {
  const options = body && {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRF-Token": csrfToken },
    body: JSON.stringify(body, (_, value) => (typeof value === "string" ? value.toWellFormed() : value)),
  };
  const response = await fetch(`/api/v1/${path}`, options).catch(() => {
    throw new Error("Factlight's server is not answering. Start it with “factlight serve” and try again.");
  });
  const reply = await response.json().catch(() => null);
  if (!response.ok || !reply) {
    throw new Error(reply?.error?.message ?? `The server answered with an error (HTTP ${response.status}).`);
  }
  return reply;
}

/** Starts a job and follows it to its end, passing on what it reports. */
export async function runJob(path, body, report) {
  let job = await call(path, body);
  while (job.state === "queued" || job.state === "running") {
    report(job.message || "Waiting to start…");
    await new Promise((resolve) => setTimeout(resolve, 500));
    job = await call(`jobs/${job.id}`);
  }
  if (job.state !== "done") throw new Error(job.error || "The job was cancelled.");
  return job;
}
