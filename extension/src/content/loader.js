// A content script cannot be a module, so this one loads the modules.
if (document.contentType.includes("html")) void import(chrome.runtime.getURL("content/main.js"));
