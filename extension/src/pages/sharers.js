// The first accounts to share a link, and asking the platforms for them.

import { webAddress, whyPrivate } from "../common/addresses.js";
import { callServer } from "../common/api.js";
import { messageOf } from "../common/errors.js";
import { accountDetails, accountName } from "../ui/account.js";
import { fill, h, icon } from "../ui/dom.js";
import { section } from "../ui/evidence.js";
import { action } from "./action.js";

const POLL_MS = 700;

/** @type {Map<string, string>} What the last search for each link reported, since its result is then drawn anew. */
const outcomes = new Map();

/** @param {Sharer} sharer @param {Sharer[]} all */
function sharerItem(sharer, all) {
  const name = h("strong", {}, accountName(sharer));
  const partners = sharer.acts_with.map((account) =>
    accountName(all.find((other) => other.account === account) ?? { account, handle: null }),
  );
  const together =
    partners.length > 0 && h("p", { className: "muted" }, `Acts together with ${partners.join(", ")}.`);
  if (sharer.badge === "unknown")
    return h("li", {}, name, h("span", { className: "muted" }, ` ${sharer.badge_name}`), together);
  const record = h("p", { className: "muted" }, sharer.summary);
  const details = h(
    "details",
    {},
    h("summary", {}, icon(sharer.badge, 16), name, ` ${sharer.badge_name}`, record, together),
  );
  details.addEventListener("toggle", () => details.append(accountDetails(sharer.account)), { once: true });
  return h("li", { className: "sharer" }, details);
}

/** @param {object} wanted @param {Element} status @returns {Promise<string>} The server's last word on it. */
async function collect(wanted, status) {
  /** @type {Job} */
  let job = await callServer("collect", wanted);
  while (job.state === "queued" || job.state === "running") {
    fill(status, job.message || "Looking for sharers…");
    await new Promise((done) => setTimeout(done, POLL_MS));
    job = await callServer(`jobs/${encodeURIComponent(job.id)}`);
  }
  if (job.state !== "done") throw new Error(job.error ?? "The search was cancelled.");
  return job.message;
}

/**
 * Asking reveals the link, so each button says who would learn it. Only one that names a price spends money.
 * @param {string} url @param {boolean} again @param {Element} status @param {() => unknown} recheck
 */
async function offers(url, again, status, recheck) {
  /** @param {string} label @param {Platform[]} asked */
  function offer(label, asked) {
    const look = async () => {
      outcomes.set(
        url,
        await collect({ url, platforms: asked.map(({ name }) => name), search: again }, status),
      );
      await recheck();
      return outcomes.get(url);
    };
    const learns = h("p", { className: "muted small" }, asked.map((each) => each.learns).join(" "));
    return h("li", { className: "stack" }, h("div", {}, action(label, look, status)), learns);
  }

  /** @type {{ platforms: Platform[] }} */
  const { platforms } = await callServer("collect/platforms");
  const ready = platforms.filter((each) => each.ready);
  if (!ready.length) return h("p", { className: "muted" }, "The server has no platform to ask.");
  const free = ready.filter((each) => !each.cost_per_link);
  const paid = ready.filter((each) => each.cost_per_link);
  return h(
    "ul",
    {},
    free.length > 0 && offer(again ? "Look again" : "Look for sharers", free),
    ...paid.map((each) => offer(`Ask ${each.title} (about $${each.cost_per_link.toFixed(2)})`, [each])),
  );
}

/** The stored sharers come with the result, and nobody is asked for more until the reader says so.
 * @param {Result} result @param {() => unknown} recheck */
export function sharersSection({ url, verdict, sharers }, recheck) {
  const address = webAddress(url);
  const searchable = url && address && !whyPrivate(address) && verdict !== "not_checked";
  if (!searchable && !sharers.length) return null;
  const status = h("p", { role: "status" }, outcomes.get(url ?? ""));
  const known = sharers.length
    ? h("ul", {}, ...sharers.map((sharer) => sharerItem(sharer, sharers)))
    : h("p", { className: "muted" }, "None are known yet.");
  if (searchable)
    offers(url, sharers.length > 0, status, recheck).then(
      (buttons) => status.before(buttons),
      (error) => fill(status, messageOf(error)),
    );
  return section("First sharers", known, status);
}
