// The list of cards. While someone is using it, its order is frozen and new stories wait at its end.

import { arrange } from "./patch.js";
import { storyCard } from "./story.js";

const KEYBOARD_HOLDS_FOR = 60_000;

/** `actOn(id)` gives a card's function for its actions, or null for a reader. */
export function storyList(element, actOn) {
  let cards = new Map(); // by id, in the order shown; each has its `story`
  let lastUse = -Infinity;
  for (const type of ["keydown", "pointerdown", "focusin"]) element.addEventListener(type, () => (lastUse = Date.now()));

  function isInUse() {
    const selection = getSelection();
    return (
      (matchMedia("(hover: hover)").matches && element.matches(":hover")) ||
      (!selection.isCollapsed && element.contains(selection.anchorNode)) ||
      (element.contains(document.activeElement) && Date.now() - lastUse < KEYBOARD_HOLDS_FOR)
    );
  }

  /** Returns how many new cards wait out of place, or null when the order shown is the right one. */
  function show(stories, isNew, mustSort) {
    const ranked = new Map();
    for (const story of stories) {
      const card = cards.get(story.id) ?? { ...storyCard(story.id, actOn(story.id)), isWaiting: true };
      ranked.set(story.id, Object.assign(card, { story }));
      card.show(story, isNew(story));
    }
    cards = !mustSort && isInUse() ? new Map([...cards, ...ranked]) : ranked;
    const isSorted = String([...cards.keys()]) === String([...ranked.keys()]);
    for (const [id, card] of cards) {
      card.isWaiting &&= !isSorted;
      // A story that has left the list may have lost a deleted post, so its stale sharers are not shown.
      card.element.classList.toggle("left", !ranked.has(id));
    }
    arrange(element, [...cards.values()].map((card) => card.element));
    return isSorted ? null : [...cards.values()].filter((card) => card.isWaiting).length;
  }

  function remove(id) {
    cards.get(id)?.element.remove();
    cards.delete(id);
  }

  return { show, remove, get: (id) => cards.get(id) };
}
