// Building elements. Strings always become text nodes, never HTML.

/** `el("p.muted.small", {title: "…"}, ...children)`; the properties may be left out, and empty children are. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  if (children[0]?.constructor === Object) Object.assign(element, children.shift());
  element.append(...children.flat(2).filter(Boolean));
  return element;
}

export const panel = (heading, ...children) => el("section.card.panel", el("h3", heading), ...children);

export const pill = ([text, tone = ""]) => el(`span.pill.${tone}`, text);

/** A link where the address is a web address, since it comes from outside; plain text otherwise. */
export function outLink(url, text) {
  return /^https?:\/\//i.test(url ?? "")
    ? el("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, text)
    : text;
}

/** Runs an action with its button switched off, and shows a failure in `status`. */
export async function whileBusy(button, status, action) {
  button.disabled = true;
  try {
    await action();
  } catch (error) {
    status.textContent = error.message;
  } finally {
    button.disabled = false;
  }
}
