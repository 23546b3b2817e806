// The screen while no game is under way: the lobby before the first, and the bill after each.

import { finaleParts } from "./finale.js";
import { lobbyParts } from "./lobby.js";

export { invitation } from "./lobby.js";

/** @param {import("../table/scene.js").Scene} scene */
export const parts = (scene) => (scene.view.game ? finaleParts : lobbyParts)(scene);
