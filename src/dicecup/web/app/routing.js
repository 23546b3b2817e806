// Sends each request to where its table, club or tournament lives: the server, or the service on this phone.

import { hasServer, livesOnPhone, onPhone } from "../base/addresses.js";
import { request as overHttp, Refusal } from "../link/http.js";
import { transport } from "../link/link.js";
import { isInSafariTab } from "./home-screen.js";
import * as phone from "./service.js";
import { hasSignal, whileSignal } from "./signal.js";
import { state } from "./state.js";

const PLACE = /^\/api\/(tables|clubs|tournaments)\/(?!proposal)\w+/;
const OPENING = /^\/api\/(tables|clubs|tournaments)$/;
const SERVERS_OWN = /^\/(healthz|api\/server)/;

export const tableOpensOnPhone = async () => state.prefersPhone || !(await hasSignal());

/** @param {string} path */
async function isForPhone(path) {
  const [place] = path.match(PLACE) ?? [];
  if (!hasServer || path.startsWith("/app/")) return true;
  if (place) return livesOnPhone(place);
  if (path === "/api/tables") return tableOpensOnPhone();
  if (OPENING.test(path)) return !(await hasSignal());
  // Both can answer the rest, such as a rule card's hands.
  return !SERVERS_OWN.test(path) && (onPhone() || state.signal === false);
}

/** @type {typeof overHttp} */
async function request(path, options = {}) {
  if (!(await isForPhone(path))) return toServer(path, options);
  if (path === "/api/clubs" && isInSafariTab) throw new Refusal({ code: "club-in-safari-tab" }, 400);
  return phone.request(path, options);
}

/** Nobody waits for a server that is known to be silent. But a long transfer may itself be why it seems so. @type {typeof overHttp} */
const toServer = (path, options) => overHttp(path, options?.patience ? options : { signal: whileSignal(), ...options });

export function routeRequests() {
  const overSocket = transport.connect;
  transport.request = request;
  transport.connect = (code, ...rest) =>
    (livesOnPhone(`/api/tables/${code}`) ? phone.connect : overSocket)(code, ...rest);
}
