// Where the page's screens are: at a server's root, or in the app, which lies under any path of a static host.

/** @import { Child } from "./dom.js" */

/** False in the app, whose service runs in this phone. Nothing that leads to a second phone is shown there. */
export const hasServer = !document.documentElement.hasAttribute("data-app");

export const homeAddress = new URL("../../", import.meta.url).pathname;

/** @param {string} code */
export const tableAddress = (code) => (hasServer ? `/t/${code}` : `${homeAddress}?t=${code}`);

/**
 * The page `web/NAME/index.html`.
 * @param {string} name
 * @param {string} [fragment]
 */
export const pageAddress = (name, fragment) =>
  homeAddress + name + (hasServer ? "" : "/") + (fragment ? `#${fragment}` : "");

/** The table that this page's address names, if any, and whether it is the large view. */
export function tableAddressed() {
  const [, code, large] = (hasServer ? location.pathname : location.search).match(/[/?]t[/=]([^/&]+)(\/screen)?/) ?? [];
  return { code: code?.toUpperCase(), large: Boolean(large) };
}

/** Leaves for another screen. The app may cancel the event and show it in this page. @param {string} address */
export function go(address) {
  if (dispatchEvent(new CustomEvent("leaving", { detail: address, cancelable: true }))) location.assign(address);
}

/**
 * What only the app adds to a screen. It fills these in before any screen opens.
 * @type {Record<"home" | "tableMenu" | "clubMenu" | "clubReminder", (subject?: any) => Child>
 *   & { coachNote: () => import("./dom.js").Leaf }}
 */
export const appAdditions = {
  home: () => null,
  tableMenu: () => null,
  coachNote: () => null,
  clubMenu: () => null,
  clubReminder: () => null,
};
