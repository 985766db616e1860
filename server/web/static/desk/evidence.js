// What a check says of a case's story today.

import { call } from "../api.js";
import { button, el, fill, pill } from "../shared/dom.js";
import { backgroundPanels, claimsPanel, notesList, quotedPanels } from "../shared/evidence.js";

const SETTLE_MS = 300; // so that stepping through the queue checks nothing

/** A bare link is fetched only on request, since its site would learn of the visit. @param {object[]} arrivals */
export function evidenceOf(arrivals) {
  const { url, title, text, origin } = arrivals.find((arrival) => arrival.text) ?? arrivals[0];
  const box = el("div.stack.evidence");
  const check = async () => {
    fill(box, el("p.muted", "Checking…"));
    try {
      const result = await call("check", { url, title, text, origin });
      const quoted = quotedPanels({ ...result, sentences: [] }).filter(Boolean);
      const others = backgroundPanels({ ...result, claims: [], searches: [] }).filter(Boolean);
      const verdict = result.verdict !== "not_checked" && el("p", pill(result.headline, result.tone));
      const nothing =
        quoted.length === 0 && el("p", result.error ?? "No fact-check and no outlet's report was found.");
      fill(
        box,
        el("div", verdict, nothing, notesList(result)),
        quoted,
        claimsPanel(result),
        others.length > 0 &&
          el("details", el("summary.small", "Signals and related fact-checks"), el("div.stack", others)),
      );
    } catch (error) {
      fill(box, el("p.notice.bad", error.message), el("p", button("Try again", check)));
    }
  };
  if (url && !text) {
    fill(box, el("p", button("Read the link and check it", check)));
  } else {
    fill(box, el("p.muted", "Checking…"));
    setTimeout(() => box.isConnected && check(), SETTLE_MS);
  }
  return box;
}
