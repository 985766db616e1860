import { askTab } from "../common/messages.js";

/** @typedef {{ text?: string, refusal?: string }} CheckRequest */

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

/** The answer opens in its own window, which works on any page and which the page cannot read.
 * @param {CheckRequest} request */
export async function openCheckWindow(request) {
  // Handed over in memory, since the window's address goes into the browser's history.
  const key = crypto.randomUUID();
  await chrome.storage.session.set({ [key]: request });
  await chrome.windows.create({ url: `/pages/result.html#${key}`, type: "popup", width: 460, height: 700 });
}

/** @param {chrome.contextMenus.OnClickData} click @param {chrome.tabs.Tab} [tab] */
export async function onMenuClick({ menuItemId, linkUrl, selectionText, editable, frameId }, tab) {
  if (menuItemId === "link") return openCheckWindow({ text: linkUrl });
  if (editable) return openCheckWindow({ refusal: "Factlight never sends what is typed into a form." });
  // Chrome's copy has lost the line breaks, which set a headline or a covering note apart.
  const inLines = tab?.id && !frameId && (await askTab(tab.id, "selection").catch(() => ""));
  // No address goes with a selection: a verdict on the page is not one on a passage that it quotes.
  return openCheckWindow({ text: inLines || selectionText });
}
