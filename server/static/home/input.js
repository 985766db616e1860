// What was pasted or dropped, as the body of a check.

const LINK = /^(?:[a-z]+:\/\/\S+|(?:[\p{L}\d-]+\.)+\p{L}{2,}(?::\d+)?(?:[/?#]\S*)?)$/iu;
const HTML = /^<(?:!doctype|!--|\?xml|[a-z][a-z\d]*[\s>])/i;
const LONGEST_HEADLINE = 200;
const LARGEST_FILE = 10_000_000;
const MANY = "This page checks one story at a time. For lists and tables, use “factlight desktop” or “factlight check”.";

export const isLink = (text) => text.length < 10_000 && LINK.test(text.trim());

export function fromText(pasted) {
  const text = pasted.trim();
  if (!text) throw new Error("Paste a link or an article first.");
  if (isLink(text)) return { url: text };
  if (HTML.test(text)) return { html: text };
  if (text.split(/\s+/, 50).every(isLink)) throw new Error(MANY);
  const first = text.split("\n", 1)[0].trim();
  const rest = text.slice(first.length).trim();
  if (isLink(first)) return { ...fromText(rest), url: first };
  const isHeadline = rest && first.length <= LONGEST_HEADLINE && !/[.,]$/.test(first) && !/^\p{Ll}/u.test(rest);
  return isHeadline ? { title: first, text: rest } : { text };
}

export async function fromFile(file) {
  if (/\.(?:csv|tsv|xlsx|jsonl)$/i.test(file.name)) throw new Error(MANY);
  if (!/\.(?:x?html?|txt)$/i.test(file.name)) {
    throw new Error(`${file.name} is not a saved web page (.html) or a text file. Copy its text and paste that.`);
  }
  if (!file.size || file.size > LARGEST_FILE) {
    throw new Error(`${file.name} is ${file.size ? "larger than 10 MB" : "empty"}.`);
  }
  // Unlike file.text(), a FileReader heeds the byte-order mark of Notepad's "Unicode".
  const content = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsText(file);
  });
  return /\.txt$/i.test(file.name) ? fromText(content) : { html: content };
}
