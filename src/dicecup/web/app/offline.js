// The service worker. It only serves what the page has kept (cache.js), and so is the same for every release.

const worker = /** @type {any} */ (self);
const ROOT = new URL(worker.registration.scope);
const NAME = `dicecup ${ROOT.pathname} `;
const TABLE_PATIENCE_MS = 1500;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const path = request.url.slice(ROOT.href.length);
  const isLive = request.cache === "no-store" || /^(api\/|healthz)/.test(path);
  if (request.method !== "GET" || isLive || !request.url.startsWith(ROOT.href)) return;
  const isTable = request.mode === "navigate" && path.startsWith("t/");
  event.respondWith(isTable ? tablePage(request) : orFetched(answer(request), request));
});

/** @type {(kept: Promise<Response | undefined>, request: Request) => Promise<Response>} */
const orFetched = (kept, request) => kept.catch(() => undefined).then((response) => response ?? fetch(request));

/** As a host does, it sends a folder's name on to the address with a slash. @param {Request} request */
async function answer(request) {
  const { origin, pathname, search } = new URL(request.url);
  const url = origin + pathname;
  if (request.mode !== "navigate") return kept(url);
  if (await kept(`${url}/`)) return Response.redirect(`${url}/${search}`);
  return (await kept(url)) ?? kept(url.replace(/\/?$/, ".html"));
}

/** A server's table comes from the server, if that answers. Its page fetches no updates, and would else stay old. @param {Request} request */
async function tablePage(request) {
  const [fetching, spare] = [fetch(request), await kept(`${ROOT}t.html`).catch(() => undefined)];
  if (!spare) return fetching;
  const answered = fetching.then(
    (response) => (response.status < 500 ? response : spare),
    () => spare,
  );
  return Promise.race([answered, new Promise((resolve) => setTimeout(resolve, TABLE_PATIENCE_MS, spare))]);
}

/** A file in a release's own folder comes from that release, and any other from the current one. @param {string} url */
async function kept(url) {
  const id =
    url.slice(ROOT.href.length).match(/^static-(\w+)\//)?.[1] ??
    (await (await caches.match(`${ROOT}current`, { cacheName: `${NAME}packs` }))?.text());
  return id ? caches.match(url.replace(/\/$/, "/index.html"), { cacheName: NAME + id }) : undefined;
}
