// Whether Watch is listening, and its sources. An admin can change both.

import { call } from "../api.js";
import { byId, el, pill } from "../shared/dom.js";
import { patch, write } from "./patch.js";
import { timeAgo } from "./time.js";

const TONES = { connected: "good", no_stream: "good", connecting: "caution", no_server: "caution", cannot_write: "bad" };
const GAP_SHOWN_FOR = 2 * 86_400_000;

const panel = byId("sources");
const megabytes = (bytes) => `${Math.round(bytes / 1e6).toLocaleString("en")} MB`;

function showConnection(summary, tone = "") {
  byId("connection").className = `small ${tone}`;
  write(byId("connection").lastChild, summary);
}

export function showUnreachable(reason) {
  showConnection(reason, "bad");
  byId("stale").hidden = false;
}

/** `change(work)` runs a call, shows any failure and refreshes the page. Returns the function that shows a status. */
export function statusView(change) {
  document.getElementById("start")?.addEventListener("click", () => change(() => call("watch/start", {})));
  document.getElementById("stop")?.addEventListener("click", () => change(() => call("watch/stop", {})));
  panel.querySelector("form")?.addEventListener("submit", (event) => {
    event.preventDefault();
    change(async () => {
      await call("watch/sources", { source: event.target.source.value });
      event.target.reset();
    });
  });

  function sourceItem({ name, kind, value, read_at, error }) {
    const onclick = () => change(() => call(`watch/sources?${new URLSearchParams({ source: name })}`, undefined, "DELETE"));
    return el(
      "li.row.small",
      pill(kind),
      el("span", value),
      error ? el("span.problem", error) : read_at && el("span.muted", "Read ", timeAgo(read_at)),
      "admin" in panel.dataset && el("button.link.push", { type: "button", ariaLabel: `Remove ${value}`, onclick }, "Remove"),
    );
  }

  return (status) => {
    const { on, sources, events, malformed, waiting } = status;
    showConnection(status.summary, TONES[status.connection]);
    byId("stale").hidden = true;
    byId("offer").hidden = on;
    byId("no-ratings").hidden = !on || status.has_ratings;
    document.getElementById("stop")?.toggleAttribute("hidden", !on);
    patch(byId("statement"), status.statement, (line) => el("li", line));

    const gap = status.gaps.find(({ end }) => Date.now() - Date.parse(end) < GAP_SHOWN_FOR);
    patch(byId("warnings"), [...status.warnings, ...(gap ? [gap.summary] : [])], (text) => el("p.notice.caution.small", text));
    const counts = { "Events read": events, "Malformed and skipped": malformed, "Waiting for a check": waiting };
    const disk = `Disk: about ${megabytes(status.disk_bytes)} of ${megabytes(status.disk_cap_bytes)}`;
    write(byId("counts"), [...Object.entries(counts).map(([name, n]) => `${name}: ${n.toLocaleString("en")}`), disk].join(" · "));

    const failing = sources.filter(({ error }) => error).length;
    write(byId("failing"), failing ? `${failing} failing` : "");
    const topics = sources.filter(({ kind }) => kind === "topic").map(({ value }) => value);
    patch(panel.querySelector("ul"), sources, sourceItem, ({ name }) => name);
    patch(byId("topics"), topics, (topic) => new Option(topic));
    byId("every-topic").hidden = !topics.length;
    byId("filters").topic.placeholder = topics.length ? `My topics: ${topics.join(", ")}` : "Filter by topic";
  };
}
