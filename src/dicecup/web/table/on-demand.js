// A module that is fetched when a table's screen first needs it.

import { whenLoaded } from "../base/panels.js";

/**
 * @template Module
 * @param {() => [Promise<Module>, ...Promise<unknown>[]]} load the module, and the styles and words that go with it
 * @returns {(scene: import("./scene.js").Scene) => Module | undefined} nothing at first; the scene is then drawn again
 */
export function onDemand(load) {
  /** @type {Module | undefined} */
  let module;
  let isOnItsWay = false;
  return ({ table, draw }) => {
    if (module || isOnItsWay || !table.online) return module;
    isOnItsWay = true;
    whenLoaded(Promise.all(load()), ([loaded]) => {
      module = loaded;
      draw();
    }).then(() => {
      isOnItsWay = false;
    });
    return undefined;
  };
}
