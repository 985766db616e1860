// Draws the page afresh without a reload, so that the keyboard keeps its place and typed text stays.

const CONTROLS = "input, select, button";

function formLike(form) {
  const { call, body } = form?.dataset ?? {};
  return [...document.forms].find((other) => call && other.dataset.call === call && other.dataset.body === body);
}

/** Returns a function that finds the control again, or else what is nearest to where it was. */
function placeOf(control) {
  const index = [...(control.form?.querySelectorAll(CONTROLS) ?? [])].indexOf(control);
  const entry = control.closest("main [id]");
  const nearby = [entry, entry?.nextElementSibling, entry?.parentElement.closest("main [id]")];
  const ids = [...nearby.map((element) => element?.id), "heading"];
  return () => {
    const same = formLike(control.form)?.querySelectorAll(CONTROLS)[index];
    if (same) return same;
    // Never another button, which a second press of the key would then set off.
    const near = ids.map((id) => id && document.getElementById(id)).find(Boolean);
    near.tabIndex = -1;
    return near;
  };
}

/** `sent` is the form that was just sent, and `focused` the control that had the keyboard then. */
export async function redraw(sent, focused = document.activeElement) {
  const response = await fetch(location.href, { headers: { Accept: "text/html" } });
  if (response.redirected) return location.assign(response.url); // signed out
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
  if (!response.ok || !fresh) return location.reload();

  const old = document.querySelector("main");
  const place = old.contains(focused) && placeOf(focused);
  old.replaceWith(fresh);
  for (const form of old.querySelectorAll("form")) {
    if (form !== sent && form.querySelector("input")) formLike(form)?.replaceWith(form);
  }
  if (place) place().focus({ preventScroll: true });
}
