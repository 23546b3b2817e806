// Panels are dialogs that are fetched when they are first asked for.

import { request } from "../link/link.js";
import { complain } from "./toast.js";

/**
 * @param {"how-to-play" | "rule-card" | "tab" | "review" | "fair-dice" | "openings"} name
 * @param {object} context
 */
export const openPanel = (name, context) => whenLoaded(import(`../panels/${name}.js`), (panel) => panel.open(context));

/**
 * Uses a module that is on its way, and says so if it does not arrive.
 * @template Module
 * @param {Promise<Module>} loading
 * @param {(module: Module) => unknown} use
 */
export const whenLoaded = (loading, use) => loading.then(use, startAfresh).catch(complain);

/** Some browsers remember that a module failed to load, and try again only after a reload. Nothing is lost by one. */
async function startAfresh() {
  await request("/healthz");
  location.reload();
}
