// For Watch's page, until it imports from ../shared.

import { pill as tonedPill } from "../shared/dom.js";

export { el, outLink } from "../shared/dom.js";

/** @param {[string, Tone]} words */
export const pill = ([text, tone]) => tonedPill(text, tone);
