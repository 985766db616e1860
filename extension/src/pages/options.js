import { isIntranet, siteName, webAddress } from "../common/addresses.js";
import { callServer } from "../common/api.js";
import { messageOf } from "../shared/format.js";
import { allows, loadSettings, saveSettings, setListed } from "../common/settings.js";
import { button, byId, el, fill } from "../shared/dom.js";
import "./page.js";

const server = byId("server", HTMLInputElement);
const token = byId("token", HTMLInputElement);
const CHOICES = /** @type {const} */ (["automatic", "postText"]);
let settings = await loadSettings();

/** @param {(typeof CHOICES)[number]} choice */
const box = (choice) => byId(choice, HTMLInputElement);

/** @param {string} address */
function showChoices(address) {
  for (const choice of CHOICES) box(choice).checked = allows({ ...settings, server: address }, choice);
}

/** @param {string} address @returns {Partial<Settings>} */
const choicesFor = (address) =>
  Object.fromEntries(CHOICES.map((choice) => [choice, { [address]: box(choice).checked }]));

/** An address as people type it, with or without its scheme. @param {string} text */
function typedAddress(text) {
  const typed = text.trim();
  if (/\s/.test(typed)) return null;
  if (typed.includes("://")) return webAddress(typed);
  const url = webAddress(`https://${typed}`);
  return url && isIntranet(url.hostname) ? webAddress(`http://${typed}`) : url;
}

/** @param {URL} url */
const baseOf = (url) => url.origin + url.pathname.replace(/(\/api\/v1)?\/*$/, "");

/** @returns {Promise<string>} How it went. */
async function saveAndTest() {
  const url = typedAddress(server.value);
  if (!url) return "Not saved. Enter an address such as http://127.0.0.1:8765.";
  if (url.protocol === "http:" && !isIntranet(url.hostname))
    return "Not saved. A server on the internet needs https, or others could read what you send.";
  const connection = { server: baseOf(url), token: token.value.trim() };
  if (/[^!-~]/.test(connection.token)) return "Not saved. A token has no spaces or accents; copy it again.";
  // Firefox asks only straight after a click, and takes no port in a pattern.
  const allowed = await chrome.permissions.request({ origins: [`${url.protocol}//${url.hostname}/*`] });
  if (!allowed) return `Not saved. Factlight needs your permission to reach ${url.hostname}.`;

  server.value = connection.server;
  await saveSettings({ ...connection, ...choicesFor(connection.server) });
  try {
    /** @type {Health} */
    const { version, role } = await callServer("health", undefined, connection);
    return `Saved. Connected to Factlight ${version} as ${role ?? "reader"}.`;
  } catch (error) {
    return `Saved, but the test failed. ${messageOf(error)}`;
  }
}

// Neither the token nor the consent given to one server carries over to another.
let addressed = settings.server;
server.addEventListener("input", () => {
  const url = typedAddress(server.value);
  if (!url || baseOf(url) === addressed) return;
  const wasSaved = addressed === settings.server;
  addressed = baseOf(url);
  if (addressed === settings.server) token.value = settings.token;
  else if (wasSaved && token.value === settings.token) token.value = "";
  showChoices(addressed);
});

byId("connection").addEventListener("submit", async (event) => {
  event.preventDefault();
  fill(byId("connection-status"), "Testing…");
  fill(byId("connection-status"), await saveAndTest().catch(messageOf));
});

// Switching off must not wait for the Save button.
for (const choice of CHOICES)
  box(choice).addEventListener(
    "change",
    () => addressed === settings.server && saveSettings(choicesFor(addressed)),
  );

byId("mastodon").addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = byId("mastodon-host", HTMLInputElement);
  const host = typedAddress(field.value)?.hostname;
  if (!host?.includes("."))
    return fill(byId("mastodon-status"), "Enter a server's name, such as mastodon.social.");
  await setListed("mastodonServers", siteName(host), true);
  field.value = "";
  fill(byId("mastodon-status"), `Added ${host}.`);
});

function showLists() {
  for (const list of /** @type {const} */ (["mastodonServers", "quietSites"])) {
    const items = settings[list].map((host) =>
      el(
        "li",
        host,
        button("Remove", () => setListed(list, host, false), { ariaLabel: `Remove ${host}` }),
      ),
    );
    fill(byId(list), ...(items.length ? items : [el("li", "None yet.")]));
  }
}

chrome.storage.local.onChanged.addListener(async () => {
  settings = await loadSettings();
  showLists();
});
server.value = settings.server;
token.value = settings.token;
showChoices(settings.server);
showLists();
