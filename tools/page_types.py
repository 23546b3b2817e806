"""Makes the page's types from the OpenAPI document: `python -m tools.page_types`. With `--check` it only compares."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from dicecup.server.openapi import openapi_document

ROOT = Path(__file__).parents[1]
TYPES = ROOT / "src" / "dicecup" / "web" / "api.d.ts"
_HEAD = "// Made from the OpenAPI document by `python -m tools.page_types`. Change the Python types, not this file.\n"
_FLAGS = [
    "--root-types",
    "--root-types-no-schema-prefix",
    "--default-non-nullable=false",
    "--empty-objects-unknown",
    "--alphabetize",
]
# Two types of one name go by their whole paths: dicecup.club.events.Settings becomes ClubSettings.
_QUALIFIED = re.compile(r"dicecup\.([a-z]+)\.(?:\w+\.)*([A-Z]\w+)")


def page_types() -> str:
    document = json.dumps(openapi_document() | {"paths": {}})
    document = _QUALIFIED.sub(lambda name: name[1].capitalize() + name[2], document)
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "openapi.json"
        source.write_text(document, "utf-8")
        command = [str(ROOT / "node_modules" / ".bin" / "openapi-typescript"), str(source), *_FLAGS]
        types = subprocess.run(command, stdout=subprocess.PIPE, check=True, encoding="utf-8").stdout
    types = types.replace("Record<string, unknown>", "Record<string, any>")  # as Python's Any
    # Left in, the types' own names as comments would be half of the file.
    return _HEAD + re.sub(r"(?m)^ */\*\* (?:[A-Z]\w+|@default .*) \*/\n", "", types[types.index("export") :])


def main() -> None:
    types = page_types()
    if sys.argv[1:] != ["--check"]:
        TYPES.write_text(types, "utf-8")
    elif TYPES.read_text("utf-8") != types:
        sys.exit(f"{TYPES.relative_to(ROOT)} differs from the OpenAPI document: run `python -m tools.page_types`.")


if __name__ == "__main__":
    main()
