// One screen follows another in the same page, as a new page would start Python again.

import { go, hasServer, homeAddress, onPhone, pageAddressed, tableAddressed } from "../base/addresses.js";
import { recall } from "../base/storage.js";
import { openScreen } from "../main.js";
import { startService } from "./service.js";
import { stopWatching, watchSignal } from "./signal.js";
import { state } from "./state.js";
import { takeOver } from "./updates.js";

/** The styles that the page itself has are every screen's. */
const SHARED_STYLES = [...document.querySelectorAll("link")];
/** The others, for each kind of screen. Two kinds may give a class of the same name another look. @type {Map<string, HTMLLinkElement[]>} */
const styles = new Map();
let shown = addressed();
let isOpening = false;

/** Whether the home page is showing, with nothing begun on it. */
export const isHomeIdle = () => Boolean(document.querySelector("main.home")) && !document.querySelector("dialog[open]");

function addressed() {
  const [{ code, large }, { page, screen }] = [tableAddressed(), pageAddressed()];
  return {
    kind: code ? "table" : (page ?? "home"),
    address: location.pathname + location.search + (page ? location.hash : ""),
    // These take over the whole page, and are never left by a tap.
    isWall: large || Boolean(page && screen),
  };
}

/** @param {string} address */
function isScreen(address) {
  const { origin, pathname } = new URL(address, location.href);
  const isOurs = origin === location.origin && pathname.startsWith(homeAddress);
  return isOurs && /^(t\/\w+|club\/?|tournament\/?)?$/.test(pathname.slice(homeAddress.length));
}

/** Starts Python if this screen needs it, or seems about to. */
export function prepare() {
  const isCarryingOn = new URLSearchParams(location.search).has("from");
  if (onPhone() || isCarryingOn) startService();
  // A server's table has a connection of its own to go by.
  if (!hasServer || (shown.kind === "table" && !onPhone())) stopWatching();
  else watchSignal(() => navigator.serviceWorker?.controller && startService());
}

export async function open() {
  isOpening = true;
  const from = new URLSearchParams(location.search).get("from");
  if (from) {
    history.replaceState(null, "", await (await import("./own-table.js")).carryOn(from));
    leave();
    prepare();
  }
  await openScreen();
  isOpening = false;
  if (shown.kind !== "table") setTimeout(() => loadAhead().catch(() => {}), 300);
}

/** The screens that are likely to come next, while there is nothing else to do. */
async function loadAhead() {
  await import("../table/screen.js");
  if (state.python === "starting") await startService();
  if (recall("clubs", []).length) await import("../club/screen.js");
}

function leave() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  dispatchEvent(new Event("left"));
  document.body.replaceChildren();
  document.title = "dicecup";
  scrollTo(0, 0);
  const own = [...document.querySelectorAll("link")].filter((link) => !SHARED_STYLES.includes(link));
  styles.set(
    shown.kind,
    own.filter(({ media }) => !media),
  );
  shown = addressed();
  for (const link of own) link.media = styles.get(shown.kind)?.includes(link) ? "" : "not all";
}

async function followAddress() {
  const wanted = addressed();
  if (wanted.address === shown.address) return;
  if (isOpening || wanted.isWall || shown.isWall) return location.reload();
  leave();
  prepare();
  isOpening = true;
  if (!(state.hasUpdate && (await takeOver().catch(() => false)))) await open();
}

export function openScreensInPlace() {
  // The icon and the manifest are looked up later, when the address may lie in another folder.
  for (const link of SHARED_STYLES) if (link.rel !== "stylesheet") link.setAttribute("href", link.href);
  addEventListener("popstate", followAddress);
  addEventListener("leaving", (event) => {
    const { address, replace } = /** @type {CustomEvent} */ (event).detail;
    const target = new URL(address, location.href);
    const isThisScreen = target.pathname + target.search === shown.address && !pageAddressed().page;
    if (!isScreen(address) || isThisScreen) return;
    event.preventDefault();
    history[replace ? "replaceState" : "pushState"](null, "", address);
    followAddress();
  });
  addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.defaultPrevented);
    if (!link?.href || link.target || link.download || !isPlain || !isScreen(link.href)) return;
    event.preventDefault();
    go(link.href);
  });
}
