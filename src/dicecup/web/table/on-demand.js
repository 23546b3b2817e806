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
  /** The scene that it is on its way for. @type {unknown} */
  let awaitedBy;
  return (scene) => {
    if (module || awaitedBy === scene || !scene.table.online) return module;
    awaitedBy = scene;
    whenLoaded(Promise.all(load()), ([loaded]) => {
      module = loaded;
      scene.draw();
    }).then(() => {
      awaitedBy = undefined;
    });
    return undefined;
  };
}
