// The page's one seam. All that it asks of the server, or hears from it, goes through `request` and `connect`.

import { isBuilt } from "../base/addresses.js";
import { ServerConnection } from "./connection.js";
import { request as overHttp } from "./http.js";

export { Refusal } from "./http.js";

/**
 * @typedef {object} Connection a table, live; it mends itself until it is closed
 * @property {(command: { id: string }) => void} send sends if it can; the answer is a message with `ack`
 * @property {() => void} close
 *
 * @typedef {object} Listener
 * @property {() => void} opened commands can be sent; any that have had no answer must be sent again
 * @property {(message: import("../api.js").FromServer) => void} heard a command's view comes before its `ack`
 * @property {(status?: number) => void} lost with the status of the refusal, if there was one
 */

/** The app puts its own here before any screen opens. */
export const transport = {
  request: overHttp,
  /** @type {(code: string, key: string | undefined, listener: Listener) => Connection} no key, to watch */
  connect: (code, key, listener) => new ServerConnection(`/api/tables/${code}`, key, listener),
};

/** A built site has the list of games as a file, so that every screen opens with no signal. @type {typeof transport.request} */
export const request = (path, options) =>
  isBuilt && path === "/api/games"
    ? overHttp(new URL("../games.json", import.meta.url).href, options)
    : transport.request(path, options);

/** @type {typeof transport.connect} */
export const connect = (code, key, listener) => transport.connect(code, key, listener);
