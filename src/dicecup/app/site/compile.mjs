// Run by bytecode.py, in a folder with pyodide/ and packages/. Writes bytecode.zip.

import { loadPyodide } from "./pyodide/pyodide.mjs";

const COMPILE = `
import importlib, importlib.util, marshal, pkgutil, sys, zipfile

sys.dont_write_bytecode = True
sys.path.append("/build/packages")
import dicecup, dicecup.app.phone.bridge

at_the_start = set(sys.modules)
for module in pkgutil.walk_packages(dicecup.__path__, "dicecup."):
    try:
        importlib.import_module(module.name)
    except ImportError:
        pass  # It needs what only a computer has, such as Numba or PostgreSQL.

with zipfile.ZipFile("/build/bytecode.zip", "w") as archive:
    sources = {module.__spec__.origin: module.__spec__ for module in list(sys.modules.values())
               if getattr(module, "__spec__", None) and str(module.__spec__.origin).endswith(".py")}
    for path, spec in sources.items():
        is_standard = spec.name.partition(".")[0] in sys.stdlib_module_names
        if is_standard and spec.name not in at_the_start:
            continue  # It would add to the first download.
        name = path.removeprefix("/build/packages/").rpartition(".zip/")[2]
        code = compile(spec.loader.get_data(path), name, "exec", dont_inherit=True, optimize=2 if is_standard else 0)
        archive.writestr(name, importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
`;

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/build", ".");
await pyodide.runPythonAsync(COMPILE).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
