// What an address alone says about whether a page is private.

const INTRANET_SUFFIX =
  /\.(local|localhost|localdomain|internal|intranet|intra|private|corp|lan|home|arpa|ts\.net)$/;
const INTRANET_LABEL = /(^|\.)(intranet|intra|internal|corp)\.[^.]+\.[^.]+/;
const PRIVATE_SUBDOMAIN =
  /^((web|e)?mail\d*|owa|outlook|exchange|inbox|docs|drive|files|calendar|chat|wiki|jira|confluence|git|gitlab|nextcloud|admin|accounts?|my(account|chart)?|login|sso|portal|dashboard|(online)?banking)\.[^.]+\.[^.]+/;
const PRIVATE_SERVICES = `
  gmail.com outlook.com live.com office.com office365.com cloud.microsoft sharepoint.com onedrive.com icloud.com
  proton.me protonmail.com fastmail.com hey.com tuta.com zoho.com gmx.net mail.com googleusercontent.com
  keep.google.com sites.google.com groups.google.com gemini.google.com notion.so notion.com dropbox.com box.com
  evernote.com quip.com coda.io overleaf.com atlassian.net slack.com discord.com whatsapp.com messenger.com
  telegram.org facebook.com instagram.com github.com force.com zendesk.com service-now.com chatgpt.com claude.ai
`
  .trim()
  .split(/\s+/);
// A language may come first, as in /en-gb/account.
const PRIVATE_PATH =
  /^(\/[a-z]{2}([-_][a-z]{2})?)?\/(owa|(web)?mail|roundcube|inbox|messag(es?|ing)|chat|(my-?)?account|settings|dashboard|(wp-)?admin|log-?in|sign-?in|cart|checkout|confluence)([/?]|$)/i;

/** @param {string} host */
export function isLoopback(host) {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(host);
}

/** Bare names, numeric addresses and the suffixes that only private networks use. @param {string} host */
export function isIntranet(host) {
  const name = host.replace(/\.$/, "");
  return (
    !name.includes(".") || /^[\d.]+$/.test(name) || INTRANET_SUFFIX.test(name) || INTRANET_LABEL.test(name)
  );
}

/** @param {string} host @param {string} site */
export function isOnSite(host, site) {
  return `.${host.replace(/\.$/, "")}`.endsWith(`.${site}`);
}

/** Why nothing is sent from this address unasked, or null. @param {URL | Location} address */
export function whyPrivate({ hostname, pathname, hash }) {
  if (isIntranet(hostname)) return "This page is on a private network.";
  const personal =
    PRIVATE_SUBDOMAIN.test(hostname) ||
    PRIVATE_PATH.test(pathname) ||
    PRIVATE_PATH.test(hash.replace(/^#!?/, "")) ||
    PRIVATE_SERVICES.some((site) => isOnSite(hostname, site));
  return personal ? "This looks like mail, a document or another personal page." : null;
}

/** The address if it is an http or https one, without any name and password. @param {string | null | undefined} text */
export function webAddress(text) {
  const url = URL.parse(text ?? "");
  if (!url || !/^https?:$/.test(url.protocol)) return null;
  url.username = url.password = "";
  return url;
}

/** A page's address without its fragment, unless a single-page site routes by it. @param {string} href */
export function pageAddress(href) {
  return (webAddress(href)?.href ?? href).replace(/#(?![/!]).*/, "");
}

/** The name under which a site is listed in the settings. @param {string} host */
export function siteName(host) {
  return host.replace(/^www\./, "");
}
