// Android's Share menu posts a form to this folder. It is held in the browser until the check page takes it.

/** @param {Request} request */
async function hold(request) {
  const cache = await caches.open("shared");
  await cache.put("inbox", new Response(await request.formData()));
  return Response.redirect("/", 303);
}

addEventListener("fetch", (/** @type {any} */ event) => {
  if (event.request.method === "POST") event.respondWith(hold(event.request));
});
