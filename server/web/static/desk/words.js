// The desk's words: those that the server sends with the page, and counts and times.

const desk = document.getElementById("desk");

/** @type {{ratings: [string, string, Tone][], ratingLabels: Record<string, string>,
 *   labels: Record<string, string>, stakes: Record<string, string>, mostClaimChars: number}} */
export const WORDS = JSON.parse(desk.dataset.words);
export const IS_ADMIN = "admin" in desk.dataset;

const RELATIVE = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
const UNITS = [
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
];

/** @param {string} moment */
export function ago(moment) {
  const seconds = (Date.now() - Date.parse(moment)) / 1000;
  const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? [];
  return unit ? RELATIVE.format(-Math.floor(seconds / length), unit) : "just now";
}

/** @param {number} number @param {string} one */
export const counted = (number, one, many = `${one}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

/** Why a case ranks where it does. @param {{asked: number, reach: number}} summary */
export const demand = ({ asked, reach }) => [
  asked > 0 && `${asked.toLocaleString("en")} asked`,
  reach > 0 && counted(reach, "share"),
];
