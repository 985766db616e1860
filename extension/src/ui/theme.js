// One theme for the extension's pages and its shadow roots. Sizes are in pixels: a page owns the `rem`.

export const THEME = `
:root, .floating {
  color-scheme: light dark;
  --paper: light-dark(#fff, #1f2226);
  --ink: light-dark(#1b1e23, #eceef1);
  --muted: light-dark(#565d68, #aab1bb);
  --line: light-dark(#d3d7dd, #474d56);
  --wash: light-dark(#f2f4f7, #2d3137);
  --bad: light-dark(#b3231c, #ff9d96);
  --caution: light-dark(#8a5600, #e9b44f);
  --satire: light-dark(#7440c4, #c09dff);
  --good: light-dark(#116b58, #6fd6bd);
  --link: light-dark(#1a55b8, #93baff);
  background: var(--paper);
  color: var(--ink);
  font: 14px/1.45 system-ui, sans-serif;
  overflow-wrap: anywhere;
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
h1, h2, h3, p, ul, fieldset { margin: 0; }
h1, h2 { font-size: 16px; line-height: 1.3; }
h3 { font-size: 12px; color: var(--muted); text-transform: uppercase; letter-spacing: .04em; }
ul { padding: 0; list-style: none; display: grid; gap: 6px; }
fieldset { border: 0; padding: 0; }
svg { flex: none; }
a { color: var(--link); }
button, input, textarea { font: inherit; color: inherit; }
button { padding: 4px 10px; border: 1px solid var(--line); border-radius: 6px; background: var(--wash); cursor: pointer; }
button:hover { border-color: var(--muted); }
button:disabled, button[aria-disabled] { opacity: .6; cursor: default; }
button.plain { border-color: transparent; background: none; }
textarea, input[type=text], input[type=password] {
  width: 100%; padding: 6px 8px; border: 1px solid var(--muted); border-radius: 6px; background: var(--paper);
}
summary { cursor: pointer; }
details[open] > summary { margin-bottom: 8px; }
:focus-visible { outline: 2px solid var(--link, #2f7bf0); outline-offset: 1px; }
[role=status]:empty { position: absolute; }
.floating { position: fixed; border: 1px solid var(--line); border-radius: 10px; box-shadow: 0 4px 18px #0004; direction: ltr; }
.row { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; }
.lead { display: flex; align-items: center; gap: 10px; }
.stack { display: grid; gap: 8px; }
.muted { color: var(--muted); font-weight: normal; }
.small { font-size: 12px; }
.bad { --tone: var(--bad); }
.caution { --tone: var(--caution); }
.neutral { --tone: var(--muted); }
.good { --tone: var(--good); }
.satire { --tone: var(--satire); }
.pill { display: inline-block; padding: 0 7px; border-radius: 9px; font-size: 12px; font-weight: 600;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 12%, transparent); }
.panel, .feedback, .words { display: grid; gap: 8px; }
.panel .row { gap: 2px 8px; }
.quote { margin-block: 2px; padding-inline-start: 9px; border-inline-start: 3px solid var(--line); }
.stories { max-height: 190px; overflow-y: auto; }
button.link { justify-self: start; padding: 0; border: 0; background: none; color: var(--link); }
.folded label { display: block; }
.beside img { max-width: 100%; max-height: 160px; border-radius: 6px; }
.reading .text { display: grid; gap: 6px; max-height: 220px; overflow-y: auto; }
.reading h4 { margin: 0; }
mark { color: inherit; background: color-mix(in srgb, var(--tone) 18%, transparent); }
`;

/** Unlike a style element, it is parsed once and no page's security policy blocks it. @param {string} rules */
export function styleSheet(rules) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rules);
  return sheet;
}
