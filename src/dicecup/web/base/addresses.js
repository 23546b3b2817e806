// Where the page's screens are, and whether what they show lives on a server or on this phone.

import { recall } from "./storage.js";

const { app, built } = document.documentElement.dataset;
/** Whether the app's own scripts run in this page. A server's table does without them. */
export const hasApp = app !== undefined;
/** Whether this is a built site, with a file for each topic of words. */
export const isBuilt = built !== undefined;
/** False on the static site. */
export const hasServer = built !== "static";

export const homeAddress = new URL("../../", import.meta.url).pathname;

/** @param {string} place such as /api/clubs/ID */
export const livesOnPhone = (place) =>
  !hasServer ||
  (recall("on-phone", [""]).includes(place) && !location.pathname.startsWith(place.replace("api/tables", "t")));

/** Whether this screen's table, club or tournament does. Nothing that leads to a second phone is shown then. */
export function onPhone() {
  const [{ code }, { page, id }] = [tableAddressed(), pageAddressed()];
  return livesOnPhone(code ? `/api/tables/${code}` : `/api/${page}s/${id}`);
}

/** @param {string} code */
export const tableAddress = (code) => (livesOnPhone(`/api/tables/${code}`) ? `${homeAddress}?t=${code}` : `/t/${code}`);

/**
 * @param {string} page "club" or "tournament"
 * @param {string} [fragment]
 */
export const pageAddress = (page, fragment) =>
  homeAddress + page + (hasServer ? "" : "/") + (fragment ? `#${fragment}` : "");

const below = () => `/${location.pathname.slice(homeAddress.length)}${location.search}`;

/** The table that this page's address names, if any, and whether it is the large view. */
export function tableAddressed() {
  const [, code, large] = below().match(/[/?]t[/=]([^/?&]+)(\/screen)?/) ?? [];
  return { code: code?.toUpperCase(), large: Boolean(large) };
}

export function pageAddressed() {
  const page = /** @type {"club" | "tournament" | undefined} */ (below().match(/^\/(club|tournament)/)?.[1]);
  const [id, key = "", screen] = location.hash.slice(1).split(".");
  return { page, id, key, screen };
}

/** Leaves for another screen. The app may cancel the event and show it in this page. @param {string} address */
export function go(address, { replace = false } = {}) {
  const leaving = new CustomEvent("leaving", { detail: { address, replace }, cancelable: true });
  if (dispatchEvent(leaving)) location[replace ? "replace" : "assign"](address);
}

/** What only the app adds to a screen. It fills these in before any opens. @type {Partial<import("../app/additions.js").Additions>} */
export const appAdditions = {};
