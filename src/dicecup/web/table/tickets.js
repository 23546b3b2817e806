// A seat that comes from another phone. Its secret is in the link's fragment, which no log sees.

import { complain } from "../base/toast.js";

/** @param {string} link */
export const ticketIn = (link) => link.match(/[#&]ticket=([\w-]+)/)?.[1];

/** Takes the seat that this page's address brings. @param {import("./table.js").Table} table */
export function redeemTicket(table) {
  const ticket = ticketIn(location.hash);
  if (!ticket || !table.key) return;
  const forget = () => history.replaceState(null, "", location.pathname + location.search);
  table.request("seats", { ticket }).then(forget, (error) => {
    if (error.status) forget();
    complain(error);
  });
}
