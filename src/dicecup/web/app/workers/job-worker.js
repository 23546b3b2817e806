// A worker for the solver or for a spreadsheet. It runs one pickled job at a time.

import { Database, done } from "../database.js";
import { calls } from "./calls.js";
import { SOLVED_FOLDER, startPython } from "./python.js";

// The solver's cache, which the workers share and which outlasts them. What cannot be kept is solved again.
const solved = new Database("dicecup-solved", [(database) => database.createObjectStore("files")]);
/** @type {any} */
let pyodide;
/** @type {any} */
let work;
/** @type {Set<string>} */
const shared = new Set([".", ".."]);

calls(/** @type {any} */ (self), {
  async start(runtime, libraries) {
    pyodide = await startPython(runtime, libraries);
    pyodide.FS.mkdirTree(SOLVED_FOLDER);
    work = pyodide.runPython(
      "from dicecup.app.phone.jobs import work; from pyodide.ffi import to_js; lambda job: to_js(work(job.to_bytes()))",
    );
  },
  async run(job) {
    await takeSolved().catch(() => {});
    const outcome = work(job);
    await keepSolved().catch(() => {});
    return outcome;
  },
});

const takeSolved = () =>
  solved.transact(["files"], "readonly", async (files) => {
    for (const name of /** @type {string[]} */ (await done(files.getAllKeys()))) {
      if (!shared.has(name)) pyodide.FS.writeFile(`${SOLVED_FOLDER}/${name}`, await done(files.get(name)));
      shared.add(name);
    }
  });

async function keepSolved() {
  /** @type {string[]} */
  const fresh = pyodide.FS.readdir(SOLVED_FOLDER).filter((/** @type {string} */ name) => !shared.has(name));
  if (!fresh.length) return;
  await solved.transact(["files"], "relaxed", (files) => {
    for (const name of fresh) files.put(pyodide.FS.readFile(`${SOLVED_FOLDER}/${name}`), name);
  });
  for (const name of fresh) shared.add(name);
}
