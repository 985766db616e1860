// A content script cannot be a module, so this one loads the modules, while the page itself is loading.
if (document.contentType.includes("html")) void import(chrome.runtime.getURL("content/main.js"));
