// Starts Pyodide in a worker, from packs that the page hands over. A worker fetches nothing by itself.

import { unpack } from "./unpack.js";

export const SOLVED_FOLDER = "/tmp/solved";
const PACKAGES = "/packages";

/** @param {Blob[]} packs */
const filesIn = async (packs) => new Map((await Promise.all(packs.map(unpack))).flatMap((files) => [...files]));

/**
 * @param {Blob[]} runtime
 * @param {Blob[]} libraries
 * @returns {Promise<any>} Pyodide
 */
export async function startPython(runtime, libraries) {
  const files = await filesIn(runtime);
  const unpacking = filesIn(libraries);
  /** @param {string} name */
  const script = async (name) => {
    const url = URL.createObjectURL(new Blob([files.get(name) ?? ""], { type: "text/javascript" }));
    return import(url).finally(() => URL.revokeObjectURL(url));
  };
  const [{ loadPyodide }, machine] = await Promise.all([script("pyodide.mjs"), script("pyodide.asm.mjs")]);
  // Pyodide asks for its other files by address, and has no option to be handed them.
  self.fetch = async (url) =>
    new Response(files.get(String(url).replace(/.*\//, "")), { headers: { "Content-Type": "application/wasm" } });
  const env = {
    PYTHONPATH: PACKAGES,
    PYTHONDONTWRITEBYTECODE: "1",
    DICECUP_CACHE: SOLVED_FOLDER,
    DICECUP_NUMBA: "off",
  };
  const indexURL = new URL(".", import.meta.url).href;
  const pyodide = await Promise.race([
    refusal(),
    loadPyodide({ indexURL, env, createPyodideModule: machine.default, stderr: console.warn }),
  ]);
  files.clear();
  install(pyodide, await unpacking);
  return pyodide;
}

/** Where a browser lacks a part of WebAssembly, Pyodide only warns, and then waits for ever. */
function refusal() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...values) => {
      const instantiating = instantiate(...values);
      instantiating.catch(reject);
      return instantiating;
    };
  });
}

/**
 * @param {any} pyodide
 * @param {Blob[]} libraries
 */
export async function addLibraries(pyodide, libraries) {
  install(pyodide, await filesIn(libraries));
}

/**
 * @param {any} pyodide
 * @param {Map<string, Uint8Array>} files
 */
function install(pyodide, files) {
  for (const folder of new Set([...files.keys()].map((path) => `${PACKAGES}/${path}`.replace(/\/[^/]*$/, ""))))
    pyodide.FS.mkdirTree(folder);
  for (const [path, bytes] of files) pyodide.FS.writeFile(`${PACKAGES}/${path}`, bytes, { canOwn: true });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
}
