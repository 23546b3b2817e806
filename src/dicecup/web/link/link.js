// The page's one seam. All that it asks of the server, or hears from it, goes through `request` and `connect`.

import { ServerConnection } from "./connection.js";

export { Refusal, request } from "./http.js";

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

/**
 * @param {string} code
 * @param {string | undefined} key none, to watch
 * @param {Listener} listener
 * @returns {Connection}
 */
export const connect = (code, key, listener) => new ServerConnection(`/api/tables/${code}`, key, listener);
