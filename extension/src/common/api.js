import { CallError, UNREACHABLE } from "./errors.js";
import { loadSettings } from "./settings.js";

// Browsers stop a worker whose request takes 30 seconds.
const TIMEOUT_MS = 25_000;

/**
 * Call the chosen server. Redirects are refused, so that nothing reaches any other.
 * @param {string} path Below /api/v1.
 * @param {object} [body] Makes it a POST.
 * @param {Pick<Settings, "server" | "token">} [connection] In place of the saved one.
 * @returns {Promise<any>}
 */
export async function callServer(path, body, connection) {
  const { server, token } = connection ?? (await loadSettings());
  const response = await fetch(`${server}/api/v1/${path}`, {
    method: body ? "POST" : "GET",
    headers: {
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    // Cutting a text can split an emoji, and half of one is not valid JSON to the server.
    body: JSON.stringify(body, (_, value) => (typeof value === "string" ? value.toWellFormed() : value)),
    credentials: "omit",
    cache: "no-store",
    redirect: "error",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new CallError(`The server at ${server} is not answering.`, UNREACHABLE);
  });
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  if (response.status === 401)
    throw new CallError("The server wants a valid token. Enter one in the options.", 401);
  throw new CallError(
    reply?.error?.message ?? `${server} did not answer as a Factlight server.`,
    response.status,
  );
}
