// A page's check comes before the posts of a feed, which can keep the server's models busy for minutes.

/** @type {Set<Promise<unknown>>} */
const urgentCalls = new Set();
/** @type {Promise<unknown>} */
let lastIdleCall = Promise.resolve();

/** @template Value @param {Promise<Value>} call */
export function urgently(call) {
  urgentCalls.add(call);
  return call.finally(() => urgentCalls.delete(call));
}

/** One at a time over all tabs, and only while no urgent call is waiting for its reply.
 * @template Value @param {() => Promise<Value>} start */
export function whenIdle(start) {
  const call = lastIdleCall.then(async () => {
    while (urgentCalls.size) await Promise.allSettled(urgentCalls);
    return start();
  });
  lastIdleCall = call.catch(() => {});
  return call;
}
