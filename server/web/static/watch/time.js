// Times as "5 minutes ago".

import { el } from "../shared/dom.js";
import { write } from "./patch.js";

const UNITS = { day: 86_400, hour: 3_600, minute: 60 };
const relative = new Intl.RelativeTimeFormat("en");

function ago(time) {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  const [unit, length] = Object.entries(UNITS).find(([, length]) => seconds >= length) ?? [];
  return unit ? relative.format(-Math.floor(seconds / length), unit) : "just now";
}

export const timeAgo = (time) => el("time", { dateTime: time }, ago(time));

export function refreshTimes() {
  for (const time of document.querySelectorAll("time")) write(time, ago(time.dateTime));
}
