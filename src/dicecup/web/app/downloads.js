// Fetches packs, checks them and keeps them. A pack that has not come whole is never kept.

import { canKeep, keepPack, keepPage, keptPack, keptRelease, ROOT } from "./cache.js";
import { update } from "./state.js";

/**
 * @typedef {{ purpose: string, file: string, size: number, sha256: string }} Pack
 * @typedef {{ id: string, version: string, packs: Pack[] }} Release
 */

const LONGEST_SILENCE_MS = 30_000;
/** With no throw by then, the rest of the app is fetched all the same. */
export const HEAD_START_MS = 5000;
export const OWN_ID = import.meta.url.replace(/.*\/static-(\w+)\/.*/, "$1");
const FOR_PYTHON = ["runtime", "start"];
/** The purposes of the packs that a game with no signal needs. */
export const FOR_PLAYING = ["page", ...FOR_PYTHON];

/** @type {Promise<Release> | undefined} */
let own;
/** @type {Map<string, Promise<Blob>>} */
const underWay = new Map();
/** Bytes so far, by file. @type {Map<string, number>} */
const received = new Map();

/** Settles a moment after the first throw. Until then the line is the first game's. */
export const playing = new Promise((resolve) => addEventListener("playing", () => setTimeout(resolve, 1500)));

/** The release that this page belongs to. */
export function ownRelease() {
  own ??= fetch(new URL("../release.json", import.meta.url)).then((response) => response.json());
  return own.catch((error) => {
    own = undefined;
    throw error;
  });
}

/** What the host has now. @returns {Promise<Release>} */
export const latestRelease = async () => JSON.parse(await (await fetchWhole("release.json")).text());

/** This release's packs, from the phone or else from the host. @param {...string} purposes */
export async function packsFor(...purposes) {
  const { packs } = await ownRelease();
  const first = packs.filter(({ purpose }) => FOR_PYTHON.includes(purpose));
  /** @param {(pack: Pack) => number} bytes */
  const sum = (bytes) => first.reduce((total, pack) => total + bytes(pack), 0);
  const showProgress = () => update({ progress: sum(({ file }) => received.get(file) ?? 0) / sum(({ size }) => size) });
  return Promise.all(
    packs.filter(({ purpose }) => purposes.includes(purpose)).map((pack) => obtain(pack, showProgress)),
  );
}

/** @param {Release} release */
export async function missingFrom(release) {
  const kept = await Promise.all(
    release.packs.map((pack) => (pack.purpose === "page" ? keptRelease(release.id) : keptPack(pack))),
  );
  return release.packs.filter((_, nth) => !kept[nth]);
}

/**
 * @param {Release} release
 * @param {Pack} pack
 */
export async function keep(release, pack) {
  if (pack.purpose === "page") await keepPage(release, await download(pack));
  else {
    const data = await obtain(pack);
    if (!(await keptPack(pack))) await keepPack(pack, data);
  }
}

/**
 * @param {Pack} pack
 * @param {() => void} [onProgress]
 */
function obtain(pack, onProgress) {
  const obtaining = underWay.get(pack.file) ?? keptOrFetched(pack, onProgress);
  underWay.set(pack.file, obtaining);
  obtaining.catch(() => underWay.delete(pack.file));
  return obtaining;
}

/**
 * @param {Pack} pack
 * @param {() => void} [onProgress]
 */
async function keptOrFetched(pack, onProgress) {
  const kept = canKeep && (await keptPack(pack).then((response) => response?.blob(), nothing));
  const data = kept || (await download(pack, onProgress));
  received.set(pack.file, pack.size);
  // Without room for it, it still serves as long as this page lasts.
  if (canKeep && !kept) await keepPack(pack, data).catch(nothing);
  return data;
}

const nothing = () => undefined;

/**
 * @param {Pack} pack
 * @param {() => void} [onProgress]
 */
async function download({ file, size, sha256 }, onProgress) {
  const data = await fetchWhole(file, (bytes) => {
    received.set(file, Math.min(bytes, size));
    onProgress?.();
  });
  // Plain http has no digests, and there nothing is kept.
  const digest = await crypto.subtle?.digest("SHA-256", await data.arrayBuffer());
  const hex = digest && Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (data.size !== size || (hex && hex !== sha256)) throw new TypeError(`${file} has not come whole`);
  return data;
}

/**
 * @param {string} file
 * @param {(bytes: number) => void} [onProgress]
 */
async function fetchWhole(file, onProgress) {
  const giveUp = new AbortController();
  const watch = () => setTimeout(() => giveUp.abort(), LONGEST_SILENCE_MS);
  let timer = watch();
  try {
    const response = await fetch(new URL(file, ROOT), { cache: "no-store", signal: giveUp.signal });
    if (!response.ok || !response.body) throw new TypeError(`status ${response.status} for ${file}`);
    const [reader, pieces] = [response.body.getReader(), /** @type {BlobPart[]} */ ([])];
    for (let bytes = 0; ; ) {
      const { value } = await reader.read();
      if (!value) return new Blob(pieces);
      clearTimeout(timer);
      timer = watch();
      pieces.push(value);
      bytes += value.length;
      onProgress?.(bytes);
    }
  } finally {
    clearTimeout(timer);
  }
}

/** That long, or until the network is back. @param {number} milliseconds */
export const pause = (milliseconds, endedBy = ["online"]) =>
  new Promise((resolve) => {
    const timer = setTimeout(end, milliseconds);
    for (const event of endedBy) addEventListener(event, end);
    function end() {
      clearTimeout(timer);
      for (const event of endedBy) removeEventListener(event, end);
      resolve(undefined);
    }
  });
