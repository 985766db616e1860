// The ways in which a page keeps text from its reader. Only the browser knows them, so they are judged here.

const FAR_PX = 900;
const SMALLEST_FONT_PX = 3;
// Shorter text is not worth the search for the colour behind it.
const SENTENCE_CHARS = 40;
const CLEAR = /^rgba\(.*, 0\)$/;
const CLIPPED_AWAY = /^(rect\([01]px, [01]px, [01]px|inset\((50|100)%\))/;

/** @param {Element} element @param {CSSStyleDeclaration} style */
function isOutOfSight(element, style) {
  const parent = element.parentElement;
  if (style.visibility !== "visible" && parent && getComputedStyle(parent).visibility === "visible")
    return true;
  // Many sites fade each paragraph in as the reader scrolls to it.
  const fadesIn = () =>
    style.transitionDuration !== "0s" || style.animationName !== "none" || style.transform !== "none";
  if (Number(style.opacity) < 0.05 && !fadesIn()) return true;
  if (style.contentVisibility === "hidden" || parseFloat(style.textIndent) < -FAR_PX) return true;
  if (CLIPPED_AWAY.test(style.clip) || CLIPPED_AWAY.test(style.clipPath)) return true;

  const { width, height, right, bottom } = element.getBoundingClientRect();
  const keepsContentIn = style.overflowY !== "visible" || style.transform.startsWith("matrix(0, 0, 0, 0");
  if (keepsContentIn && Math.min(width, height) <= 1) return true;
  return (width > 0 && right + scrollX < 0) || (bottom < 0 && parseFloat(style.top) < -FAR_PX);
}

/** Whether an element is hidden with all that it holds. @param {Element} element */
export function isHidden(element) {
  const style = getComputedStyle(element);
  // Such an element has no box, yet its children show.
  if (style.display === "contents") return false;
  if (!element.checkVisibility()) return true;
  // A page that hides its own headline is only waiting for its fonts or scripts.
  return isOutOfSight(element, style) && element !== document.body && !element.querySelector("h1");
}

/** Null where it is a picture. @param {Element} element */
function colourBehind(element) {
  for (let box = /** @type {Element | null} */ (element); box; box = box.parentElement) {
    const { backgroundColor, backgroundImage } = getComputedStyle(box);
    if (backgroundImage !== "none") return null;
    if (!CLEAR.test(backgroundColor)) return backgroundColor;
  }
  return "rgb(255, 255, 255)";
}

/** Whether the text directly in an element is too small or too faint to see. Its children may undo that.
 * @param {Element} element @param {number} letters How much of it there is. */
export function hidesOwnText(element, letters) {
  const { fontSize, color, backgroundClip } = getComputedStyle(element);
  if (parseFloat(fontSize) < SMALLEST_FONT_PX) return true;
  if (backgroundClip.includes("text")) return false;
  if (!CLEAR.test(color) && (letters < SENTENCE_CHARS || color !== colourBehind(element))) return false;
  // Text in the headline's colour stands on a backdrop that another element draws.
  return color !== getComputedStyle(document.querySelector("h1") ?? document.body).color;
}
