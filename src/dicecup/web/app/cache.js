// The releases that this phone keeps, in Cache Storage: a cache for each one's page, and one for all their packs.
// offline.js serves the page of the release that is marked "current".

import { unpack } from "./workers/unpack.js";

/** @import { Pack, Release } from "./downloads.js" */

export const ROOT = new URL("../../", import.meta.url);
export const canKeep = "caches" in self && "serviceWorker" in navigator && "locks" in navigator;
export const NAME = `dicecup ${ROOT.pathname} `;

/** @type {Record<string, string>} */
const TYPES = {
  css: "text/css",
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  json: "application/json",
  png: "image/png",
  svg: "image/svg+xml",
  txt: "text/plain; charset=utf-8",
  webmanifest: "application/manifest+json",
  webp: "image/webp",
  woff2: "font/woff2",
};

const packs = () => caches.open(`${NAME}packs`);
/** @param {string} path */
const at = (path) => new URL(path, ROOT).href;
/** @param {string} id */
const listingOf = (id) => at(`static-${id}/release.json`);

/** @param {Pack} pack */
export const keptPack = async (pack) => (await packs()).match(at(pack.file));

/** @type {(pack: Pack, data: Blob) => Promise<void>} */
export const keepPack = async (pack, data) => (await packs()).put(at(pack.file), new Response(data));

/** A release whose page is kept whole. @param {string} id @returns {Promise<Release | undefined>} */
export const keptRelease = async (id) => (await caches.match(listingOf(id), { cacheName: NAME + id }))?.json();

/**
 * The listing goes in last, and so says that the rest is there.
 * @param {Release} release
 * @param {Blob} page its pack
 */
export async function keepPage(release, page) {
  const [cache, files] = await Promise.all([caches.open(NAME + release.id), unpack(page)]);
  /** @type {(url: string, body: BodyInit) => Promise<void>} */
  const put = (url, body) => {
    const type = TYPES[url.replace(/.*\./, "")] ?? "application/octet-stream";
    const headers = { "Content-Type": type, "Content-Security-Policy": "frame-ancestors 'self'" };
    return cache.put(url, new Response(body, { headers }));
  };
  await Promise.all([...files].map(([path, bytes]) => put(at(path), bytes)));
  await put(listingOf(release.id), JSON.stringify(release));
}

/** @param {"current" | "next"} mark */
export const marked = async (mark) => (await (await packs()).match(at(mark)))?.text();

/** @type {(mark: "current" | "next", id: string) => Promise<void>} */
export const mark = async (mark, id) => (await packs()).put(at(mark), new Response(id));

/** @param {Release[]} releases */
export async function keepOnly(releases) {
  const names = [`${NAME}packs`, ...releases.map(({ id }) => NAME + id)];
  for (const name of await caches.keys()) if (name.startsWith(NAME) && !names.includes(name)) await caches.delete(name);
  const files = releases.flatMap((release) => release.packs.map(({ file }) => at(file)));
  const cache = await packs();
  for (const { url } of await cache.keys()) if (url.endsWith(".pack") && !files.includes(url)) await cache.delete(url);
}
