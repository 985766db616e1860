// A picture as the page shows it, for when its address works only here: in a chat, or behind a login.

const LONGEST_SIDE = 3_000;

/** Throws where the picture's host forbids reading its pixels. @param {HTMLImageElement} image */
function pixelsOf(image) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.naturalWidth, image.naturalHeight));
  const size = {
    width: Math.ceil(image.naturalWidth * scale),
    height: Math.ceil(image.naturalHeight * scale),
  };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d")?.drawImage(image, 0, 0, size.width, size.height);
  return canvas.toDataURL("image/webp", 0.95);
}

/** @param {string} address @returns {Promise<string>} A data: URL. Rejects if the browser withholds the pixels. */
export async function readPicture(address) {
  const shown = [...document.images].find((image) => image.currentSrc === address && image.naturalWidth);
  try {
    if (shown) return pixelsOf(shown);
  } catch {
    // Another host's picture may still be read when it is requested with CORS.
  }
  const again = Object.assign(new Image(), { crossOrigin: "anonymous", src: address });
  await again.decode();
  return pixelsOf(again);
}
