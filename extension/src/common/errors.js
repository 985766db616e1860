export const UNREACHABLE = 0;

/** A call that failed, with a message fit for the reader. */
export class CallError extends Error {
  /** @param {string} message @param {number} status The HTTP status, or UNREACHABLE. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Whether the server is away, itself or behind its proxy. @param {unknown} error */
export function isDown(error) {
  return error instanceof CallError && [UNREACHABLE, 502, 503, 504].includes(error.status);
}
