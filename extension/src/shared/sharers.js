// The first accounts to share a link, and asking the platforms for them.

import { sharerItem } from "./account.js";
import { action, el, fill, panel } from "./dom.js";
import { messageOf } from "./format.js";
import { finished } from "./jobs.js";

/** @type {Map<string, string>} What the last search for each link reported, since its result is then drawn anew. */
const outcomes = new Map();
/** @type {Promise<{ platforms: Platform[] }> | undefined} Shared by results that are drawn together. */
let platformsCall;

/** @param {Platform[]} platforms */
function whatEachNeeds(platforms) {
  /** @param {string} text */
  const withCode = (text) => text.split("`").map((part, place) => (place % 2 ? el("code", part) : part));
  const items = platforms.map(({ title, needs }) =>
    el("li", el("strong", `${title}: `), withCode(needs ?? "")),
  );
  return el("details.small", el("summary", "No platform is connected yet."), el("ul", items));
}

/**
 * Asking reveals the link, so each button says who would learn it. Only one that names a price spends money.
 * @param {string} url @param {boolean} again @param {Element} status @param {Call} call @param {() => unknown} recheck
 */
async function offers(url, again, status, call, recheck) {
  /** @param {string} label @param {Platform[]} asked */
  function offer(label, asked) {
    async function search() {
      const started = await call("collect", { url, platforms: asked.map(({ name }) => name), search: again });
      const job = await finished(started, call, ({ message }) =>
        fill(status, message || "Looking for sharers…"),
      );
      outcomes.set(url, job.message);
      await recheck();
      return job.message;
    }
    return el(
      "li",
      action(label, search, status),
      el("p.muted.small", asked.map(({ learns }) => learns).join(" ")),
    );
  }

  platformsCall ??= call("collect/platforms").finally(() => (platformsCall = undefined));
  const { platforms } = await platformsCall;
  const ready = platforms.filter((each) => each.ready);
  if (!ready.length) return whatEachNeeds(platforms);
  const free = ready.filter((each) => !each.cost_per_link);
  const paid = ready.filter((each) => each.cost_per_link);
  return el(
    "ul",
    free.length > 0 && offer(again ? "Look again" : "Look for sharers", free),
    paid.map((each) => offer(`Ask ${each.title} (about $${each.cost_per_link.toFixed(2)})`, [each])),
  );
}

/**
 * The stored sharers come with the result, and nobody is asked for more until the reader says so.
 * @param {Result} result @param {Call} call
 * @param {(() => unknown) | null} recheck Draws the result anew after a search. Null offers no search.
 */
export function sharersPanel({ url, verdict, sharers }, call, recheck) {
  const searchable = url && recheck && verdict !== "not_checked";
  if (!searchable && !sharers.length) return null;
  const status = el("p.small", { role: "status" }, outcomes.get(url ?? ""));
  const known = sharers.length
    ? el(
        "ul",
        sharers.map((sharer) => sharerItem(sharer, call, sharers)),
      )
    : el("p.muted.small", "None are known yet.");
  if (searchable)
    offers(url, sharers.length > 0, status, call, recheck).then(
      (buttons) => status.before(buttons),
      (error) => fill(status, messageOf(error)),
    );
  return panel("Who shared it first", known, status);
}
