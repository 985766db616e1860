// For Watch's page, until it imports from ../shared.

import { call } from "../api.js";
import { sharerItem as item } from "../shared/account.js";

export { BADGE_TONES } from "../shared/account.js";

/** @param {Sharer} sharer */
export const sharerItem = (sharer) => item(sharer, call);
