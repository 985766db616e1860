// Updating the page in place, so that focus, selected text and open records survive a refresh.

const builtFrom = new WeakMap(); // by element: its key, and its data as JSON

/** Writes only what has changed, so that a selection stays and a screen reader does not repeat it. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Makes these the parent's children, and moves none that is already in its place. */
export function arrange(parent, children) {
  const focused = document.activeElement;
  const staying = new Set(children);
  for (const child of [...parent.children]) if (!staying.has(child)) child.remove();
  children.forEach((child, place) => {
    if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] ?? null);
  });
  if (focused !== document.activeElement && focused.isConnected) focused.focus({ preventScroll: true });
}

/** Shows one element for each item. `build(item)` runs only for an item that is new or has changed. */
export function patch(parent, items, build, keyOf = JSON.stringify) {
  const old = new Map([...parent.children].map((child) => [builtFrom.get(child).key, child]));
  let refocus = null;
  const children = items.map((item) => {
    const [key, data] = [keyOf(item), JSON.stringify(item)];
    const before = old.get(key);
    old.delete(key);
    if (before && builtFrom.get(before).data === data) return before;
    const element = build(item);
    builtFrom.set(element, { key, data });
    if (before?.querySelector("details")?.open) element.querySelector("details")?.toggleAttribute("open", true);
    if (before?.contains(document.activeElement)) refocus = element.querySelector("summary, a, button");
    return element;
  });
  arrange(parent, children);
  refocus?.focus({ preventScroll: true });
}
