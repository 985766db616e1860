// Importing this gives one of the extension's pages its theme.

import { el } from "../shared/dom.js";
import { THEME } from "../ui/theme.js";

document.head.prepend(el("style", THEME));
