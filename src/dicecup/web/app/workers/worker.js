// The worker that the service runs in. app/phone/bridge.py is the other side.

import { calls } from "./calls.js";
import { health, onNews, operate } from "./logs.js";
import { addLibraries, startPython } from "./python.js";

/** @type {any} */
let pyodide;
/** @type {any} */
let bridge;
/** @type {Map<number, any>} */
const links = new Map();

health.tell = (cause, logs) => page("stored", cause, logs);

const browser = {
  database: operate,
  onNews,
  /** @type {(worker: string, job: Uint8Array) => Promise<Uint8Array | string>} */
  runJob: (worker, job) => page("runJob", worker, job),
  /** @param {string} purpose */
  addLibraries: (purpose) =>
    page("libraries", purpose)
      .then((packs) => addLibraries(pyodide, packs))
      .then(
        () => true,
        () => false,
      ),
};

const page = calls(/** @type {any} */ (self), {
  async start(runtime, libraries) {
    pyodide = await startPython(runtime, libraries);
    // Nothing that an import makes is garbage, so the collector would only slow the start.
    pyodide.runPython("import gc; gc.disable(); from dicecup.app.phone.bridge import Bridge; gc.freeze(); gc.enable()");
    bridge = pyodide.globals.get("Bridge")(browser);
  },
  request: (...values) => bridge.request(...values),
  connect(link, code, key, language) {
    /** @param {string} message */
    const write = (message) => void page("heard", link, message);
    /** @param {number} status */
    const close = (status) => void page("closed", link, status);
    links.set(link, bridge.connect(code, key, language, write, close));
  },
  send: (link, message) => links.get(link)?.hear(message),
  end(link) {
    links.get(link)?.end();
    links.get(link)?.destroy();
    links.delete(link);
  },
});
