import { CallError, UNREACHABLE } from "./errors.js";
import { loadSettings } from "./settings.js";

// Browsers stop a worker whose request takes 30 seconds.
const TIMEOUT_MS = 25_000;

/** Cutting a text can split an emoji, and half of one is not valid JSON to the server. @param {object} body */
const asJson = (body) =>
  JSON.stringify(body, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));

/**
 * Call the chosen server. Redirects are refused, so that nothing reaches any other.
 * @param {string} path Below /api/v1, unless it starts with a slash.
 * @param {object} [body] Makes it a POST. A form is sent as it is, and anything else as JSON.
 * @param {Pick<Settings, "server" | "token">} [connection] In place of the saved one.
 * @returns {Promise<any>}
 */
export async function callServer(path, body, connection) {
  const { server, token } = connection ?? (await loadSettings());
  const isJson = body && !(body instanceof FormData);
  const response = await fetch(`${server}${path.startsWith("/") ? "" : "/api/v1/"}${path}`, {
    method: body ? "POST" : "GET",
    headers: {
      ...(isJson && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    body: isJson ? asJson(body) : body,
    credentials: "omit",
    cache: "no-store",
    redirect: "error",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new CallError(`The server at ${server} is not answering.`, UNREACHABLE);
  });
  const reply = await response.json().catch(() => null);
  if (response.status === 204 || (response.ok && reply)) return reply;
  if (response.status === 401)
    throw new CallError("The server wants a valid token. Enter one in the options.", 401);
  throw new CallError(
    reply?.error?.message ?? `${server} did not answer as a Factlight server.`,
    response.status,
  );
}
