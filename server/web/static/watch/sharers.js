// A story's first sharers: a line of names that opens onto their posts and records.

import { call } from "../api.js";
import { BADGE_TONES, sharerItem } from "../shared/account.js";
import { el, outLink, pill } from "../shared/dom.js";
import { accountName } from "../shared/format.js";
import { patch, write } from "./patch.js";
import { timeAgo } from "./time.js";

const nameOf = (sharer) => (sharer.named ? accountName(sharer) : "An unnamed account");

function postItem({ sharer, partners }) {
  const item = sharer.named ? sharerItem(sharer, call, partners) : el("li.sharer", el("strong", nameOf(sharer)));
  const link = outLink(sharer.post_url, "Posted");
  item.append(
    el("blockquote", { dir: "auto" }, sharer.text),
    el("p.muted.small", sharer.created_at && [link, " ", timeAgo(sharer.created_at)]),
  );
  return item;
}

/** Returns the element, and the function that shows a story in it. */
export function sharersView() {
  const [title, totals, chips, posts] = [el("span"), el("span"), el("span.chips"), el("ol.sharers")];
  const element = el("details", el("summary", title, totals, chips), posts);

  function show({ sharers, first_posts_known }) {
    const accounts = [...new Map(sharers.map((sharer) => [sharer.account, sharer])).values()];
    const badged = Map.groupBy(accounts.filter(({ badge }) => BADGE_TONES[badge]), ({ badge }) => badge);
    const counts = [...badged].map(([badge, those]) => [`${those[0].badge_name}: ${those.length}`, BADGE_TONES[badge]]);
    const together = accounts.filter(({ acts_with }) => acts_with.length).length;
    element.hidden = !sharers.length;
    write(title, first_posts_known ? "First sharers" : "Sharers seen");
    patch(totals, together ? [...counts, [`Acting together: ${together}`, "caution"]] : counts, (count) => pill(...count));
    patch(
      chips,
      accounts.map((sharer) => [nameOf(sharer), BADGE_TONES[sharer.badge] ?? "neutral", sharer.badge_name]),
      ([name, tone, badge]) => el(`span.chip.${tone}`, { title: badge }, name),
    );
    const withPartners = sharers.map((sharer) => ({
      sharer,
      partners: accounts
        .filter(({ account }) => sharer.acts_with.includes(account))
        .map(({ account, handle }) => ({ account, handle })),
    }));
    patch(posts, withPartners, postItem, ({ sharer }) => `${sharer.account} ${sharer.post_url}`);
  }
  return { element, show };
}
