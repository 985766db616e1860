// One account's sharing record.

import { el, fill, outLink, pill } from "./dom.js";
import { feedbackForm } from "./feedback.js";
import { accountName, messageOf } from "./format.js";

/** @type {Partial<Record<Badge, Tone>>} */
export const BADGE_TONES = { strongly_credible: "good", credible: "good", not_credible: "bad" };

/** The stories behind a record, fetched now, and the way to dispute its badge.
 * @param {Pick<AccountResult, "account" | "badge">} record @param {Call} call */
export function accountDetails({ account, badge }, call) {
  const stories = el("ul.stories", { ariaLabel: "Stories shared" }, el("li.muted", "Loading the stories…"));
  /** @param {AccountResult["stories"][number]} story */
  const item = ({ ground_name, title, url }) =>
    el("li", el("strong", `${ground_name}: `), outLink(url, title || url || "An untitled story"));
  call("accounts/lookup", { accounts: [account], stories: true }).then(
    ({ results: [{ stories: found }] }) =>
      fill(
        stories,
        found.length ? found.map(item) : el("li.muted", "None of its links is labelled or rated."),
      ),
    (error) => fill(stories, el("li", messageOf(error))),
  );
  return el("div.stack", stories, badge !== "unknown" && feedbackForm({ account }, call));
}

/**
 * A record is a claim about a person, so it opens onto the stories behind it.
 * @param {Sharer} sharer @param {Call} call @param {Sharer[]} [others] Those whom it may act together with.
 */
export function sharerItem(sharer, call, others = []) {
  const tone = BADGE_TONES[sharer.badge];
  const partners = sharer.acts_with.map((account) =>
    accountName(others.find((other) => other.account === account) ?? { account, handle: null }),
  );
  const record = el("details.small", el("summary.muted", sharer.summary || sharer.badge_name));
  record.addEventListener("toggle", () => record.append(accountDetails(sharer, call)), { once: true });
  return el(
    "li.sharer",
    el("div.row", el("strong", accountName(sharer)), pill(sharer.badge_name, tone)),
    partners.length > 0 && el("p.small", `Acts together with ${partners.join(", ")}.`),
    record,
  );
}
