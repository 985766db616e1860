// The first accounts to share a link, and asking the platforms for them.

import { call } from "../api.js";
import { finished } from "./jobs.js";
import { el, outLink, panel, pill, whileBusy } from "./dom.js";
import { disputeButton } from "./report.js";

const BADGE_TONES = { strongly_credible: "good", credible: "good", not_credible: "bad" };

/** A badge is a claim about a person, so it opens onto the stories behind it. */
function record(sharer, name) {
  const stories = el("ul");
  const details = el(
    "details.small",
    el("summary.muted", sharer.summary),
    stories,
    disputeButton(sharer.account, name),
  );
  const story = ({ url, title, ground_name }) => el("li", `${ground_name}: `, outLink(url, title || url || "untitled"));
  details.ontoggle = async () => {
    if (!details.open) return;
    try {
      const { results } = await call("accounts/lookup", { accounts: [sharer.account], stories: true });
      stories.replaceChildren(...results[0].stories.map(story));
    } catch (error) {
      stories.replaceChildren(el("li", error.message));
    }
  };
  return details;
}

function sharerItem(sharer) {
  const name = sharer.handle ? `@${sharer.handle}` : sharer.account;
  const tone = BADGE_TONES[sharer.badge];
  const together = sharer.acts_with.length > 0 && pill(["Acts together with others", "doubt"]);
  return el(
    "li",
    el("div.row", el("strong.small", name), tone && pill([sharer.badge_name, tone]), together),
    tone ? record(sharer, name) : el("p.muted.small", sharer.summary),
  );
}

function needsList(platforms) {
  const withCode = (text) => text.split("`").map((part, place) => (place % 2 ? el("code", part) : part));
  return el(
    "ul.small",
    platforms.map(({ title, needs }) => el("li", el("strong", `${title}: `), withCode(needs ?? ""))),
  );
}

async function look(url, status, options, checkAgain) {
  const { platforms } = await call("collect/platforms");
  const ready = platforms.filter((platform) => platform.ready);
  const ask = async (chosen) => {
    const names = chosen.map((platform) => platform.name);
    const job = await finished(await call("collect", { url, platforms: names }), status);
    await checkAgain(job.message);
  };
  const free = ready.filter((platform) => !platform.cost_per_link);
  if (free.length && free.length === ready.length) return ask(free);
  if (!ready.length) {
    status.textContent = "No platform is connected yet.";
    return options.replaceChildren(needsList(platforms));
  }
  // Money is spent only by a button that names the price.
  const choice = (platform) => {
    const price = platform.cost_per_link ? `about $${platform.cost_per_link.toFixed(2)}` : "free";
    const button = el("button", { type: "button" }, `Ask ${platform.title} (${price})`);
    button.onclick = () => whileBusy(button, status, () => ask([platform]));
    return button;
  };
  options.replaceChildren(el("p.row", ready.map(choice)));
}

/** `outcome` is what the last look reported; `checkAgain(outcome)` shows the result anew. */
export function sharersPanel({ url, sharers }, outcome, checkAgain) {
  const status = el("p.small", { role: "status" }, outcome);
  const options = el("div");
  const button = el("button", { type: "button" }, sharers.length ? "Look again" : "Look for sharers");
  button.onclick = () => whileBusy(button, status, () => look(url, status, options, checkAgain));
  return panel(
    "Who shared it first",
    sharers.length
      ? el("ul", sharers.map(sharerItem))
      : el("p.muted.small", "None are known yet. Looking sends this link to the connected platforms."),
    el("p", button),
    status,
    options,
  );
}
