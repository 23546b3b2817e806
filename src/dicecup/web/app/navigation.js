// Python has been starting behind the home page. A table opens in that page, as a new one would start it again.

import { go, homeAddress, tableAddressed } from "../base/addresses.js";

let shownTable = tableAddressed().code;

const home = () => document.querySelector("main.home");

/** Whether the home page is showing, with nothing begun on it. */
export const isHomeIdle = () => Boolean(home()) && !document.querySelector("dialog[open]");

/** @param {string} address */
function opensInPlace(address) {
  const { origin, pathname, searchParams } = new URL(address, location.href);
  return home() && origin === location.origin && pathname === homeAddress && searchParams.has("t");
}

export function openTablesInPlace() {
  // Back and Forward between the home page and such a table change only the address, even after a reload.
  addEventListener("popstate", () => tableAddressed().code === shownTable || location.reload());
  addEventListener("leaving", (event) => {
    const address = /** @type {CustomEvent<string>} */ (event).detail;
    if (!opensInPlace(address)) return;
    event.preventDefault();
    openTable(address).catch(() => location.reload());
  });
  addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || !opensInPlace(link.href)) return;
    event.preventDefault();
    go(link.href);
  });
  // While it has nothing else to do.
  if (!tableAddressed().code && location.pathname.replace("index.html", "") === homeAddress)
    setTimeout(() => import("../table/screen.js").catch(() => {}), 300);
}

/** @param {string} address */
async function openTable(address) {
  const leaving = home();
  history.pushState(null, "", address);
  shownTable = tableAddressed().code;
  const screen = await import("../table/screen.js");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  await screen.open(tableAddressed());
  leaving?.remove();
  scrollTo(0, 0);
}
