// Every state has its own glyph as well as its own colour. Paths are on a 24 × 24 grid.

/** @typedef {keyof typeof ICONS} IconName */

export const STROKE_WIDTH = 2.4;

const DISC = "M12 1a11 11 0 1 0 0 22a11 11 0 1 0 0-22z";
const TILE = "M6 1h12a5 5 0 0 1 5 5v12a5 5 0 0 1-5 5H6a5 5 0 0 1-5-5V6a5 5 0 0 1 5-5z";
const TRIANGLE = "M9.8 2.3a2.5 2.5 0 0 1 4.4 0l9.4 16.9a2.5 2.5 0 0 1-2.2 3.7H2.6a2.5 2.5 0 0 1-2.2-3.7z";
const SHIELD = "M12 .5l10 3.5v8c0 5.5-4 9.5-10 11.5C6 21.5 2 17.5 2 12V4z";

const warning = { colour: "#d02a22", shape: TRIANGLE, glyph: "M12 8.5v5.5M12 18.4v.1" };

/** @satisfies {Record<Tone, object> & Record<string, { colour: string, shape: string, glyph: string }>} */
export const ICONS = {
  bad: warning,
  caution: {
    colour: "#a86400",
    shape: DISC,
    glyph: "M8.8 9.3a3.2 3.2 0 1 1 4.9 2.7c-1.1.7-1.7 1.1-1.7 2M12 17.8v.1",
  },
  neutral: { colour: "#6b7380", shape: DISC, glyph: "M12 8a4 4 0 1 0 0 8a4 4 0 1 0 0-8z" },
  good: { colour: "#16806a", shape: DISC, glyph: "M7.5 12.3l3.2 3.2l5.8-6.5" },
  satire: { colour: "#8250d0", shape: DISC, glyph: "M8.5 9v.1M14.5 9h2M7.5 14c2 3.6 7 3.6 9 0" },
  not_checked: { colour: "#6b7380", shape: DISC, glyph: "M7.5 12h9" },
  idle: { colour: "#2160c9", shape: TILE, glyph: "M9 18V6.5h7M9 12.3h5" },
  down: { colour: "#7d838c", shape: TILE, glyph: "M7 17L17 7" },
  not_credible: warning,
  credible: { colour: "#16806a", shape: SHIELD, glyph: "M8 12l3 3l5-6" },
  strongly_credible: {
    colour: "#16806a",
    shape: SHIELD,
    glyph: "M8.5 9l2.5 2.3l4.5-4.6M8.5 15l2.5 2.3l4.5-4.6",
  },
  low_rated: { colour: "#a86400", shape: TILE, glyph: "M12 6.5v11M7.5 13l4.5 4.5l4.5-4.5" },
};

/** The tone alone picks the colour. @param {Pick<Result, "verdict" | "tone">} result @returns {IconName} */
export function iconFor({ verdict, tone = "neutral" }) {
  return tone === "neutral" && verdict === "not_checked" ? verdict : tone;
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @param {IconName} name @param {number} size In pixels. */
export function icon(name, size) {
  const { colour, shape, glyph } = ICONS[name];
  const image = svg("svg", {
    class: "icon",
    viewBox: "0 0 24 24",
    width: size,
    height: size,
    "aria-hidden": "true",
  });
  image.append(
    svg("path", { d: shape, fill: colour }),
    svg("path", {
      d: glyph,
      fill: "none",
      stroke: "#fff",
      "stroke-width": STROKE_WIDTH,
      "stroke-linecap": "round",
      "stroke-linejoin": "round",
    }),
  );
  return image;
}
