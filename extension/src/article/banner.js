import { askWorker } from "../common/messages.js";
import { button, el, toggle } from "../shared/dom.js";
import { icon, iconFor, ICONS } from "../shared/icons.js";
import { styleSheet } from "../ui/theme.js";
import { advice, backgroundPanels, notesList, quotedPanels } from "../shared/evidence.js";
import { createHost } from "../ui/shadow.js";

const STYLE = styleSheet(`
.banner { inset: 8px 0 auto; margin: 0 auto; width: max-content; max-width: min(760px, 100vw - 16px);
  padding: 5px 6px 5px 12px; border-left: 5px solid var(--accent); }
.row { gap: 4px 8px; }
[role=alert] { flex: 1; min-width: 11em; margin-right: 8px; }
.why { contain: inline-size; max-height: 70vh; overflow-y: auto; gap: 12px; padding: 8px 6px 8px 0; }
@media print { .banner { display: none; } }`);

/** @type {{ host: HTMLElement, key: string } | undefined} */
let current;
let dismissed = "";

/** A slim warning that floats over the page. Null takes it away. @param {Result | null} result */
export function showBanner(result) {
  const key = result ? `${result.headline} ${result.title} ${location.pathname}` : "";
  if (current?.key === key && current.host.isConnected) return;
  current?.host.remove();
  current = undefined;
  if (!result || key === dismissed) return;

  const dismiss = () => {
    dismissed = key;
    showBanner(null);
  };
  const why = el(
    "div.why.stack",
    advice(result),
    notesList(result),
    quotedPanels(result),
    backgroundPanels(result),
  );
  const banner = el(
    "section",
    {
      className: "banner floating",
      popover: "manual",
      ariaLabel: "Factlight warning",
    },
    el(
      "div.row",
      icon(iconFor(result), 20),
      el("strong", { role: "alert" }, el("span.muted", "Factlight: "), result.headline),
      toggle("Why?", why),
      button("No banners on this site", () => askWorker("quietSite")),
      button("✕", dismiss, { ariaLabel: "Dismiss", className: "plain" }),
    ),
    why,
  );
  banner.addEventListener("keydown", (event) => event.key === "Escape" && dismiss());
  banner.style.setProperty("--accent", ICONS[iconFor(result)].colour);
  current = { host: createHost("banner", STYLE, banner), key };
  // Ahead of the body, so that it is first for the Tab key and no framework's root has a child it does not expect.
  document.body.before(current.host);
  banner.showPopover();
}
