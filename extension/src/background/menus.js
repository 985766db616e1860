import { webAddress } from "../common/addresses.js";
import { askTab } from "../common/messages.js";

/** @typedef {{ text?: string, picture?: string, refusal?: string }} CheckRequest `picture` is a data: URL. */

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
  chrome.contextMenus.create({
    id: "picture",
    title: "Check this picture with Factlight",
    contexts: ["image"],
  });
}

/** The answer opens in its own window, which works on any page and which the page cannot read.
 * @param {CheckRequest} request */
export async function openCheckWindow(request) {
  // Handed over in memory, since the window's address goes into the browser's history.
  const key = crypto.randomUUID();
  const tooLarge = { refusal: "This is too large to hand over. Copy it, and paste it here." };
  await chrome.storage.session
    .set({ [key]: request })
    .catch(() => chrome.storage.session.set({ [key]: tooLarge }));
  await chrome.windows.create({ url: `/pages/result.html#${key}`, type: "popup", width: 460, height: 700 });
}

/** Its pixels where the page can read them, or else its address for the server to fetch.
 * @param {string} address @param {number | undefined} tabId @returns {Promise<CheckRequest>} */
async function pictureRequest(address, tabId) {
  const picture = tabId && (await askTab(tabId, "picture", address).catch(() => ""));
  if (picture) return { picture };
  if (webAddress(address)) return { text: address };
  return {
    refusal: "The page does not let this picture be read. Copy it, or take a screenshot, and paste it here.",
  };
}

/** @param {chrome.contextMenus.OnClickData} click @param {chrome.tabs.Tab} [tab] */
export async function onMenuClick({ menuItemId, linkUrl, srcUrl, selectionText, editable, frameId }, tab) {
  if (menuItemId === "link") return openCheckWindow({ text: linkUrl });
  if (menuItemId === "picture") return openCheckWindow(await pictureRequest(srcUrl ?? "", tab?.id));
  if (editable) return openCheckWindow({ refusal: "Factlight never sends what is typed into a form." });
  // Chrome's copy has lost the line breaks, which set a headline or a covering note apart.
  const inLines = tab?.id && !frameId && (await askTab(tab.id, "selection").catch(() => ""));
  // No address goes with a selection: a verdict on the page is not one on a passage that it quotes.
  return openCheckWindow({ text: inLines || selectionText });
}
