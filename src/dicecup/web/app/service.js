// The page's end of the worker: `request` and `connect`, as link/link.js offers them.

import { recall } from "../base/storage.js";
import { language } from "../base/words.js";
import { Refusal } from "../link/http.js";
import { latestRelease, OWN_ID, packsFor, pause } from "./downloads.js";
import { runJob, warmUp } from "./jobs.js";
import { notePlaces } from "./places.js";
import { state, update, watchers } from "./state.js";
import { noteTable } from "./under-way.js";
import { startWorker } from "./workers/calls.js";

/** @import { Connection, Listener } from "../link/link.js" */

const RETRY_MS = 1500;

/** @type {Map<number, { heard: (message: any) => void, closed: (status: number) => void }>} */
const links = new Map();
let linksMade = 0;
/** @type {Promise<import("./workers/calls.js").WorkerCall> | undefined} */
let service;
let hasAskedToPersist = false;

/** Settles when Python runs. */
export const startService = () => started().catch(() => {});

function started() {
  service ??= start().catch((error) => {
    update({ python: "cannot-run" });
    console.error(error);
    throw error;
  });
  return service;
}

async function start() {
  update({ python: "starting" });
  const showLoading = () => state.python === "starting" && state.progress > 0 && update({ python: "loading" });
  for (; ; await pause(RETRY_MS)) {
    // The worker's own files load while the packs do.
    const worker = startWorker(new URL("workers/worker.js", import.meta.url), {
      heard: (link, message) => links.get(link)?.heard(JSON.parse(message)),
      closed: (link, status) => links.get(link)?.closed(status),
      libraries: packsFor,
      runJob,
      stored: noteStorage,
    });
    watchers.add(showLoading);
    const packs = await Promise.all([packsFor("runtime"), packsFor("start")]).catch(() => undefined);
    watchers.delete(showLoading);
    try {
      if (!packs) throw new Error("not-loaded");
      update({ python: "starting" });
      await worker.call("start", ...packs);
      update({ python: "running" });
      return worker.call;
    } catch (error) {
      worker.end("not started");
      if (/** @type {Error} */ (error).message !== "not-loaded") throw error;
      update({ python: "no-signal" });
      await leaveIfWithdrawn();
    }
  }
}

/**
 * @param {typeof state.storage} storage why it has failed, if it has
 * @param {string[]} logs those that it has changed
 */
function noteStorage(storage, logs) {
  if (storage || state.storage) update({ storage, awaited: true });
  notePlaces(logs);
  for (const code of logs.map((log) => log.replace("table/", "")))
    if (recall(`feed.${code}`, null)) import("./feeds.js").then(({ sendGames }) => sendGames(code));
}

/** In the middle of a first visit the host may replace this release. */
async function leaveIfWithdrawn() {
  const { id } = await latestRelease().catch(() => ({ id: OWN_ID }));
  if (id === OWN_ID) return;
  const page = await fetch(location.pathname, { cache: "reload" }).then((response) => response.text(), String);
  if (page.includes(id)) location.reload();
}

/** @type {import("./workers/calls.js").WorkerCall} */
async function call(name, ...values) {
  if (state.python !== "running") update({ awaited: true });
  try {
    return await (await started())(name, ...values);
  } catch (error) {
    console.error(error);
    throw new Refusal({ code: "app-failed" }, 500);
  }
}

/** The worker always answers, so nothing here runs out of patience. @type {typeof import("../link/http.js").request} */
export async function request(path, options = {}) {
  const { body, key = "", method = body === undefined ? "GET" : "POST", signal } = options;
  if (method !== "GET") askToPersist();
  const sent =
    body instanceof Blob ? new Uint8Array(await body.arrayBuffer()) : new TextEncoder().encode(JSON.stringify(body));
  const [status, type, bytes] = await call("request", method, path, key, language, sent);
  signal?.throwIfAborted();
  const answer = type.includes("json") ? JSON.parse(new TextDecoder().decode(bytes)) : new Blob([bytes], { type });
  if (status >= 400) throw new Refusal(answer.error, status);
  return answer;
}

/** @type {(code: string, key: string | undefined, listener: Listener) => Connection} */
export function connect(code, key, listener) {
  let [link, timer, isOpen, isRunning] = [0, 0, false, false];
  const close = () => {
    clearTimeout(timer);
    isOpen = false;
    if (links.delete(link)) call("end", link).catch(() => {});
  };
  /** @param {number} status */
  const closed = (status) => {
    close();
    timer = setTimeout(open, RETRY_MS);
    listener.lost(status);
  };
  /** @param {Parameters<Listener["heard"]>[0]} message */
  const heard = (message) => {
    if (message.view) {
      isRunning = Boolean(message.view.game) && !message.view.over;
      prepareFor(message.view);
    }
    listener.heard(message);
  };
  const open = async () => {
    const opening = ++linksMade;
    link = opening;
    links.set(link, { heard, closed });
    // If Python cannot run, the page says so.
    isOpen = await call("connect", link, code, key ?? "", language).then(
      () => links.has(opening),
      () => false,
    );
    if (isOpen) listener.opened();
  };
  /** @type {Connection["send"]} */
  const send = (command) => {
    if (isRunning) dispatchEvent(new Event("playing"));
    if (isOpen) call("send", link, JSON.stringify(command)).catch(() => closed(500));
  };
  open();
  return { close, send };
}

/** @param {import("../api.js").View} view */
function prepareFor(view) {
  noteTable(view);
  if (!view.game) return;
  if (view.settings.coach || view.seats.some(({ bot }) => bot === "best")) setTimeout(warmUp, 500, "advice");
}

/** Once there is something to keep, as Firefox puts the question to the player. */
function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}
