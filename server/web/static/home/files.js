// The ways in for files: the picker, a drop, the clipboard, and another app's Share menu.

import { byId } from "../shared/dom.js";

const SHARE_FOLDER = "/static/share/";

/** @param {(files: File[]) => unknown} take */
export function onFiles(take) {
  const picker = byId("file", HTMLInputElement);
  byId("choose").onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.length) take([...picker.files]);
    picker.value = "";
  };

  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  };
  document.ondragleave = () => document.body.classList.remove("dropping");
  document.ondrop = (event) => {
    document.body.classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  };

  document.onpaste = (event) => {
    const { files = [], types = [] } = event.clipboardData ?? {};
    // Word processors put a picture of the copied text beside the text itself.
    const isText = ["text/plain", "text/html"].every((type) => types.some((held) => held === type));
    const isInOtherForm = event.target instanceof Element && event.target.matches("#result textarea");
    if (!files.length || isText || isInOtherForm) return;
    event.preventDefault();
    take([...files]);
  };
}

/**
 * Makes the installed page a target of the Share menu, and takes what was shared with it, once.
 * @returns {Promise<{ text: string, files: File[] } | null>}
 */
export async function takeShared() {
  if (!("serviceWorker" in navigator)) return null; // it needs https, or this machine
  navigator.serviceWorker.register(`${SHARE_FOLDER}worker.js`).catch(() => {});
  const held = await caches.match(`${SHARE_FOLDER}inbox`).catch(() => undefined);
  if (!held) return null;
  const form = await held.formData();
  await caches.delete("shared");
  const [title = "", text = "", url = ""] = ["title", "text", "url"].map((name) =>
    String(form.get(name) ?? ""),
  );
  const files = form
    .getAll("file")
    .filter((file) => file instanceof File)
    .filter((file) => file.name || file.size);
  // Beside a file or a link, the title is only its name.
  const words = text || (files.length || url ? "" : title);
  return { text: words.includes(url) ? words : `${words}\n${url}`.trim(), files };
}
