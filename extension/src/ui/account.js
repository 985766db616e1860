import { messageOf } from "../common/errors.js";
import { askWorker } from "../common/messages.js";
import { fill, h, link } from "./dom.js";
import { feedbackForm } from "./feedback.js";

/** @param {Pick<AccountResult, "account" | "handle">} record */
export function accountName({ account, handle }) {
  const name = handle ?? account.replace(/^\w+:/, "");
  return /^(@|did:|https?:|\d+$)/.test(name) ? name : `@${name}`;
}

/** The stories behind a badge, fetched now, and the way to dispute it. @param {string} account */
export function accountDetails(account) {
  const stories = h(
    "ul",
    { ariaLabel: "Stories shared" },
    h("li", { className: "muted" }, "Loading the stories…"),
  );
  askWorker("stories", account).then(
    (record) =>
      fill(
        stories,
        ...record.stories.map(({ ground_name, title, url }) =>
          h("li", {}, h("strong", {}, `${ground_name}: `), link(title || url || "An untitled story", url)),
        ),
      ),
    (error) => fill(stories, h("li", {}, messageOf(error))),
  );
  Object.assign(stories.style, { maxHeight: "190px", overflowY: "auto" });
  return h("div", { className: "stack" }, stories, feedbackForm({ account }));
}
