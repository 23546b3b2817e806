// node under_pyodide.mjs FOLDER SCRIPT: FOLDER has pyodide/, and is /project to the script, whose value is printed.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, script] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide/pyodide.mjs`));
const env = { PYTHONPATH: "/project/packages:/project", PYTHONDONTWRITEBYTECODE: "1", DICECUP_CACHE: "/tmp/solved" };
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS("/project", folder);
try {
  console.log(pyodide.runPython(`import importlib; importlib.invalidate_caches()\n${readFileSync(script, "utf8")}`));
  process.exit(0);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
