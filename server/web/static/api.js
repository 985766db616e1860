// Calls to this server's API.

const csrfToken = document.querySelector('meta[name="csrf-token"]').content;

/** A file is sent as it is, and any other body as JSON. Rejects with a message that can be shown. */
export async function call(path, body, method = body ? "POST" : "GET") {
  const isFile = body instanceof Blob;
  const response = await fetch(path.startsWith("/") ? path : `/api/v1/${path}`, {
    method,
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json", "X-CSRF-Token": csrfToken },
    body: isFile ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error("Factlight's server is not answering. Start it with “factlight serve” and try again.");
  });
  const reply = response.status === 204 ? {} : await response.json().catch(() => null);
  if (!response.ok || !reply) {
    throw new Error(reply?.error?.message ?? `The server answered with an error (HTTP ${response.status}).`);
  }
  return reply;
}

/** Passes a job to `report` until it ends, and resolves with how it ended. */
export async function follow(job, report) {
  while (job.state === "queued" || job.state === "running") {
    report(job);
    await new Promise((resolve) => setTimeout(resolve, 500));
    job = await call(`jobs/${job.id}`);
  }
  return job;
}
