import { askWorker } from "../common/messages.js";
import { button, h, icon, styleSheet } from "../ui/dom.js";
import { grounds, strengthAndAdvice } from "../ui/evidence.js";
import { LOOKS } from "../ui/looks.js";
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
  const why = h(
    "div",
    { className: "why stack", hidden: true },
    strengthAndAdvice(result),
    ...grounds(result),
  );
  const toggle = button(
    "Why?",
    () => {
      why.hidden = !why.hidden;
      toggle.ariaExpanded = String(!why.hidden);
    },
    { ariaExpanded: "false" },
  );
  const banner = h(
    "section",
    {
      className: "banner panel",
      popover: "manual",
      ariaLabel: "Factlight warning",
    },
    h(
      "div",
      { className: "row" },
      icon(result.verdict, 20),
      h("strong", { role: "alert" }, h("span", { className: "muted" }, "Factlight: "), result.headline),
      toggle,
      button("No banners on this site", () => askWorker("quietSite")),
      button("✕", dismiss, { ariaLabel: "Dismiss", className: "plain" }),
    ),
    why,
  );
  banner.addEventListener("keydown", (event) => event.key === "Escape" && dismiss());
  banner.style.setProperty("--accent", LOOKS[result.verdict].colour);
  current = { host: createHost("banner", STYLE, banner), key };
  // Ahead of the body, so that it is first for the Tab key and no framework's root has a child it does not expect.
  document.body.before(current.host);
  banner.showPopover();
}
