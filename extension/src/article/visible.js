// The page as the reader sees it: what is displayed, through shadow roots, and never what is typed.

import { hidesOwnText, isHidden } from "./hidden.js";

const NOT_READ = new Set(
  `script style noscript template svg canvas iframe object embed video audio img picture link meta
   input textarea select output datalist factlight-ui`.split(/\s+/),
);

// Only the sure marks. The server tells other comments, and the next story, from the page's structure.
const COMMENTS = `#comments, #disqus_thread, .comments-area, .comment-list, .commentlist, [role="comment"],
  [itemprop="comment"], [itemtype$="/Comment"]`;

/** @param {Element} element */
export function isRead(element) {
  if (NOT_READ.has(element.localName)) return false;
  if (element instanceof HTMLElement && element.isContentEditable) return false;
  if (element.getAttribute("role") === "textbox") return false;
  return !isHidden(element);
}

/** @param {Element} element @returns {Iterable<Node>} */
export function shownChildren(element) {
  if (element instanceof HTMLSlotElement && element.assignedNodes().length) return element.assignedNodes();
  if (element.matches(COMMENTS) && !element.querySelector("h1")) return [];
  const children = [];
  let letters = 0;
  for (let node = (element.shadowRoot ?? element).firstChild; node; node = node.nextSibling) {
    children.push(node);
    if (node instanceof Text) letters += node.data.trim().length;
  }
  return letters && hidesOwnText(element, letters)
    ? children.filter((node) => !(node instanceof Text))
    : children;
}

/** @param {Element} root @param {(element: Element) => boolean} [enter] @param {Text[]} [found] */
export function shownText(root, enter = () => true, found = []) {
  for (const node of shownChildren(root)) {
    if (node instanceof Text) found.push(node);
    else if (node instanceof Element && isRead(node) && enter(node)) shownText(node, enter, found);
  }
  return found;
}

/** Sites that scroll on into the next story keep the earlier ones in the page. Null on any other. */
export function storyInView() {
  const stories = [...document.querySelectorAll("article:has(h1)")].filter(isRead);
  const current = stories.findLast((story) => story.getBoundingClientRect().top < innerHeight * 0.75);
  return stories.length > 1 && current ? current : null;
}
