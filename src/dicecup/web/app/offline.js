// The service worker. It only serves what the page has kept (cache.js), and so is the same for every release.

const worker = /** @type {any} */ (self);
const ROOT = new URL(worker.registration.scope);
const NAME = `dicecup ${ROOT.pathname} `;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const isDownload = request.cache === "no-store";
  if (request.method !== "GET" || isDownload || !request.url.startsWith(ROOT.href)) return;
  event.respondWith(
    answer(request).then(
      (response) => response || fetch(request),
      () => fetch(request),
    ),
  );
});

/** As a host does, it sends a folder's name on to the address with a slash. @param {Request} request */
async function answer(request) {
  const { origin, pathname, search } = new URL(request.url);
  const isFolder = request.mode === "navigate" && (await kept(`${origin}${pathname}/`));
  return isFolder ? Response.redirect(`${origin}${pathname}/${search}`) : kept(origin + pathname);
}

/** A file in a release's own folder comes from that release, and any other from the current one. @param {string} url */
async function kept(url) {
  const id =
    url.slice(ROOT.href.length).match(/^static-(\w+)\//)?.[1] ??
    (await (await caches.match(`${ROOT}current`, { cacheName: `${NAME}packs` }))?.text());
  return id && caches.match(url.replace(/\/$/, "/index.html"), { cacheName: NAME + id });
}
