"""Puts the site together, and writes it."""

import json
import shutil
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from dicecup.app.site import packs
from dicecup.app.site.bytecode import compile_imported, with_bytecode
from dicecup.app.site.fetching import fetch
from dicecup.app.site.files import Files, digest_of, stored_zip, write_files
from dicecup.app.site.licences import as_one_text, licences
from dicecup.app.site.packs import Pack
from dicecup.app.site.page import laid_out, page_sources
from dicecup.app.site.pins import PYODIDE, wheel_pins
from dicecup.errors import DicecupError

RELEASE = "release.json"

Tell = Callable[..., None]  # a step's name, and its facts


class Parts(NamedTuple):
    """What a site is made of."""

    page: Files
    packs: list[Pack]
    licences: dict[str, str]


def build_site(folder: Path, tell: Tell = lambda step, **facts: None) -> None:
    _check_is_free(folder)
    write_site(folder, site_of(gather(tell)))


def gather(tell: Tell = lambda step, **facts: None) -> Parts:
    pins = [PYODIDE, *wheel_pins()]
    wheels = {
        pin: fetch(pin, partial(tell, "fetching", package=str(pin), number=number, of=len(pins)))
        for number, pin in enumerate(pins, 1)
    }
    pyodide = wheels.pop(PYODIDE)
    packages = packs.own_packages()
    packages |= {(pin.name, pin.purpose): packs.library(wheel) for pin, wheel in wheels.items()}
    together = {name: data for files in packages.values() for name, data in files.items()}
    bytecode = compile_imported(pyodide, together, partial(tell, "compiling"))
    tell("packing")
    standard = stored_zip(with_bytecode(packs.standard_library(pyodide), bytecode))
    return Parts(
        page_sources(),
        [
            Pack.of("pyodide", "runtime", packs.runtime(pyodide)),
            Pack.of("python", "runtime", {"python_stdlib.zip": standard}),
            *(Pack.of(name, purpose, with_bytecode(files, bytecode)) for (name, purpose), files in packages.items()),
        ],
        licences(wheels),
    )


def site_of(parts: Parts) -> Files:
    """In the order to write it in: nothing comes before what it names."""
    # The licences have a pack of their own, as the page's is fetched before the first throw.
    all_packs = [*parts.packs, Pack.of("licences", "licences", {"licences.json": json.dumps(parts.licences).encode()})]
    page = page_of(parts.page, [pack.listing() for pack in all_packs])
    (listing,) = (name for name in page if name.endswith(f"/{RELEASE}"))
    licence_file = {listing.replace(RELEASE, "licences.txt"): as_one_text(parts.licences).encode()}
    return {pack.file: pack.data for pack in all_packs} | licence_file | page


def page_of(sources: Files, others: list[dict[str, object]], served: bool = False) -> Files:
    """The page, its pack, and the listing of the release that it makes with the `others` packs."""
    release = digest_of(laid_out(sources, "", served) | {str(pack["file"]): b"" for pack in others})[:12]
    static = f"static-{release}"
    page = laid_out(sources, static, served)
    pack = Pack.of("page", "page", page)
    listing = {"id": release, "version": version("dicecup"), "packs": [*others, pack.listing()]}
    listed = json.dumps(listing, indent=1).encode()
    files = {pack.file: pack.data, f"{static}/{RELEASE}": listed}
    return files | dict(sorted(page.items(), key=lambda file: not file[0].startswith(static))) | {RELEASE: listed}


def served_site(folder: Path) -> dict[str, bytes | Path]:
    """What a server sends in place of its plain page: the packs that were built in `folder`, and its own page."""
    try:
        listing = json.loads((folder / RELEASE).read_bytes())
        built, others = listing["version"], [pack for pack in listing["packs"] if pack["purpose"] != "page"]
        on_disk = {pack["file"]: folder / pack["file"] for pack in others}
    except (OSError, ValueError, LookupError, TypeError):
        raise DicecupError("app-not-built", folder=str(folder)) from None
    if built != version("dicecup") or not all(path.is_file() for path in on_disk.values()):
        raise DicecupError("app-not-built", folder=str(folder))
    return {**on_disk, **page_of(page_sources(), others, served=True)}


def write_site(folder: Path, site: Files) -> None:
    """Over an earlier build, whose own files go."""
    write_files(folder, site)
    for static in folder.glob(f"static-*/{RELEASE}"):
        if f"{static.parent.name}/{RELEASE}" not in site:
            shutil.rmtree(static.parent)
    for pack in folder.glob("packs/*.pack"):
        if f"packs/{pack.name}" not in site:
            pack.unlink()


def _check_is_free(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise DicecupError("app-not-a-folder", folder=str(folder))
    if (folder / "index.html").exists() and not any(folder.glob(f"static-*/{RELEASE}")):
        raise DicecupError("app-folder-taken", folder=str(folder))
