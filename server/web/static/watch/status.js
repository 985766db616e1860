// Whether Watch is listening, and its sources. An admin can change both.

import { call } from "../api.js";
import { el, pill } from "../home/dom.js";
import { ago } from "./story.js";

const TONES = { connected: "good", no_stream: "good", connecting: "doubt", no_server: "doubt" };
const GAP_SHOWN_FOR = 2 * 86_400_000;

const byId = (id) => document.getElementById(id);
const panel = byId("sources");
const megabytes = (bytes) => `${Math.round(bytes / 1e6).toLocaleString("en")} MB`;

/** Writes only what has changed, so that a screen reader does not repeat it. */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** `change(work)` runs a call, shows any failure and refreshes the page. Returns the function that shows a status. */
export function statusView(change) {
  byId("start")?.addEventListener("click", () => change(() => call("watch/start", {})));
  byId("stop")?.addEventListener("click", () => change(() => call("watch/stop", {})));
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
      pill([kind]),
      el("span", value),
      error ? el("span.problem", error) : read_at && el("span.muted", `Read ${ago(read_at)}`),
      "admin" in panel.dataset && el("button.link.push", { type: "button", ariaLabel: `Remove ${value}`, onclick }, "Remove"),
    );
  }

  let shownSources;
  return (status) => {
    const { on, sources, events, malformed, waiting } = status;
    byId("connection").className = `small ${TONES[status.connection] ?? ""}`;
    write(byId("connection").lastChild, status.summary);
    write(byId("empty").lastChild, `${status.summary} A story appears once three accounts have posted its link.`);
    byId("offer").hidden = on;
    byId("no-ratings").hidden = !on || status.has_ratings;
    byId("stop")?.toggleAttribute("hidden", !on);
    if (!byId("statement").children.length) byId("statement").append(...status.statement.map((line) => el("li", line)));

    const gap = status.gaps.find(({ end }) => Date.now() - Date.parse(end) < GAP_SHOWN_FOR);
    byId("gap").hidden = !gap;
    write(byId("gap"), gap?.summary ?? "");
    const counts = { "Events read": events, "Malformed and skipped": malformed, "Waiting for a check": waiting };
    const disk = `Disk: about ${megabytes(status.disk_bytes)} of ${megabytes(status.disk_cap_bytes)}`;
    write(byId("counts"), [...Object.entries(counts).map(([name, n]) => `${name}: ${n.toLocaleString("en")}`), disk].join(" · "));

    if (shownSources === (shownSources = JSON.stringify(sources))) return;
    const topics = sources.filter(({ kind }) => kind === "topic").map(({ value }) => value);
    panel.querySelector("ul").replaceChildren(...sources.map(sourceItem));
    byId("topics").replaceChildren(...topics.map((topic) => new Option(topic)));
    byId("every-topic").hidden = !topics.length;
    byId("filters").topic.placeholder = topics.length ? `My topics: ${topics.join(", ")}` : "Filter by topic";
  };
}
