// The first accounts to share a link, and asking the platforms for them.

import { call } from "../api.js";
import { finished } from "./jobs.js";
import { el, outLink, panel, pill, whileBusy } from "./dom.js";
import { disputeButton } from "./report.js";

export const BADGE_TONES = { strongly_credible: "good", credible: "good", not_credible: "bad" };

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

export function sharerItem(sharer) {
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

/** Asking reveals the link, so each button says who would learn it. Only one that names a price spends money. */
async function offers({ url, sharers }, status, checkAgain) {
  const { platforms } = await call("collect/platforms");
  const ready = platforms.filter((platform) => platform.ready);
  const offer = (words, asked) => {
    const button = el("button", { type: "button" }, words);
    const wanted = { url, platforms: asked.map(({ name }) => name), search: sharers.length > 0 };
    button.onclick = () =>
      whileBusy(button, status, async () => {
        const job = await finished(await call("collect", wanted), status);
        await checkAgain(job.message);
      });
    return el("li", button, el("p.muted.small", asked.map(({ learns }) => learns).join(" ")));
  };
  if (!ready.length) return el("details.small", el("summary", "No platform is connected yet."), needsList(platforms));
  const free = ready.filter((platform) => !platform.cost_per_link);
  const paid = ready.filter((platform) => platform.cost_per_link);
  return el(
    "ul",
    free.length > 0 && offer(sharers.length ? "Look again" : "Look for sharers", free),
    paid.map((platform) => offer(`Ask ${platform.title} (about $${platform.cost_per_link.toFixed(2)})`, [platform])),
  );
}

/** `outcome` is what the last look reported; `checkAgain(outcome)` shows the result anew. */
export function sharersPanel(result, outcome, checkAgain) {
  const status = el("p.small", { role: "status" }, outcome);
  offers(result, status, checkAgain).then(
    (buttons) => status.before(buttons),
    (error) => (status.textContent = error.message),
  );
  const { sharers } = result;
  const known = sharers.length ? el("ul", sharers.map(sharerItem)) : el("p.muted.small", "None are known yet.");
  return panel("Who shared it first", known, status);
}
