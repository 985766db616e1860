export async function createMenus() {
  await chrome.contextMenus.removeAll();
  chrome.contextMenus.create({
    id: "link",
    title: "Check this link with Factlight",
    contexts: ["link"],
    targetUrlPatterns: ["http://*/*", "https://*/*"],
  });
  chrome.contextMenus.create({
    id: "selection",
    title: "Check this text with Factlight",
    contexts: ["selection"],
  });
}

/** @param {chrome.contextMenus.OnClickData} click @returns {{ article: ArticleInput } | { refusal: string }} */
function requestFor({ menuItemId, linkUrl, selectionText, editable }) {
  if (menuItemId === "link") return { article: { url: linkUrl } };
  if (editable) return { refusal: "Factlight never sends what is typed into a form." };
  // No address goes with a selection: a verdict on the page is not one on a passage that it quotes.
  return { article: { text: selectionText } };
}

/** The answer opens in its own window, which works on any page and which the page cannot read.
 * @param {chrome.contextMenus.OnClickData} click */
export async function onMenuClick(click) {
  // Handed over in memory, since the window's address goes into the browser's history.
  const key = crypto.randomUUID();
  await chrome.storage.session.set({ [key]: requestFor(click) });
  await chrome.windows.create({ url: `/pages/result.html#${key}`, type: "popup", width: 440, height: 600 });
}
