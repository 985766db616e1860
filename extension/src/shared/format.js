// Values as people read them.

const DATES = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });
const LANGUAGES = new Intl.DisplayNames("en", { type: "language" });

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** The day of an ISO date or time, such as "3 May 2022". Anything else is shown as it is.
 * @param {string | null | undefined} date */
export function dayInWords(date) {
  const day = Date.parse(date?.match(/^\d{4}-\d\d-\d\d/)?.[0] ?? "");
  return Number.isNaN(day) ? date : DATES.format(day);
}

/** @param {string} code An ISO 639 code. */
export function languageName(code) {
  return (/^[a-z]{2,3}$/.test(code) && LANGUAGES.of(code)) || code;
}

/** @param {Pick<AccountResult, "account" | "handle">} record */
export function accountName({ account, handle }) {
  const name = handle ?? account.replace(/^\w+:/, "");
  return /^(@|did:|https?:|\d+$)/.test(name) ? name : `@${name}`;
}

/** @param {(string | null | undefined | false)[]} facts */
export const dotted = (...facts) => facts.filter(Boolean).join(" · ");
