import { button, el } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { styleSheet } from "../ui/theme.js";
import { createHost } from "../ui/shadow.js";

const WIDTH = 340;
const MARGIN = 8;
const STYLE = styleSheet(`
dialog { margin: 0; inset: auto; width: ${WIDTH}px; max-width: calc(100vw - ${2 * MARGIN}px); padding: 0; overflow: auto; }
dialog::backdrop { background: none; }
dialog > div { padding: 12px 14px; }
h2 { flex: 1; font-size: 14px; }`);

/** Open a mark's evidence beside it. A modal dialog keeps the keyboard inside, and gives it back on closing.
 * @param {HTMLElement} control @param {import("./marks.js").Mark} mark */
export function openCard(control, { iconName, title, summary, details }) {
  const close = button("✕", () => card.close(), { ariaLabel: "Close", className: "plain" });
  const heading = el("div.lead", icon(iconName, 22), el("h2", title), close);
  const card = el(
    "dialog",
    { className: "floating", ariaLabel: title },
    el("div.stack", heading, el("p", summary), details()),
  );
  const host = createHost("card", STYLE, card);
  card.addEventListener("close", () => host.remove());
  card.setAttribute("closedby", "any");

  const { left, top, bottom } = control.getBoundingClientRect();
  const below = top < innerHeight * 0.55;
  Object.assign(card.style, {
    left: `${Math.max(MARGIN, Math.min(left - 14, innerWidth - WIDTH - 3 * MARGIN))}px`,
    [below ? "top" : "bottom"]: `${(below ? bottom : innerHeight - top) + 4}px`,
    maxHeight: `${(below ? innerHeight - bottom : top) - 2 * MARGIN}px`,
  });
  document.documentElement.append(host);
  card.showModal();
}
