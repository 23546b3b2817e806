"""A pack is a gzipped tar that the page fetches, checks and keeps. It needs no help from a host to be small."""

import gzip
import hashlib
import io
import re
import tarfile
from pathlib import Path
from typing import NamedTuple

import dicecup
from dicecup.app.site.files import Files, files_under, unzip

SOURCE = Path(dicecup.__file__).parent
# All else in the package goes to the phone, so that nothing new can be forgotten.
_NOT_FOR_THE_PHONE = re.compile(r"(cli|server|jobs|envs|web|app/site)/|(.*/)?(__pycache__/|__main__\.py|\.)")
_NOT_NEEDED_TO_RUN = re.compile(r"/tests/|\.dist-info/(?!METADATA)|\.data/|\.(pyi|pxd|h|c|a)$")
_SOLVED_TABLE = re.compile(r"dicecup/solver/.*\.json")
# The standard library's debuggers, test runners, network clients and processes, for which a phone has no use.
_NO_USE = re.compile(
    r"(_pyrepl|bdb|cProfile|doctest|ftplib|http/(cookie\w+|server)|imaplib|mailbox|multiprocessing|optparse|pdb"
    r"|pickletools|plistlib|poplib|profile|pstats|pydoc|smtplib|socketserver|trace|unittest|wsgiref|xmlrpc)(/|\.py)"
)
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")


class Pack(NamedTuple):
    name: str
    purpose: str
    data: bytes

    @classmethod
    def of(cls, name: str, purpose: str, files: Files) -> "Pack":
        """The same files give the same bytes, so an update fetches only the packs that have changed."""
        buffer = io.BytesIO()
        with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
            for path, data in sorted(files.items()):
                member = tarfile.TarInfo(path)
                member.size = len(data)
                archive.addfile(member, io.BytesIO(data))
        return cls(name, purpose, gzip.compress(buffer.getvalue(), 8, mtime=0))

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @property
    def file(self) -> str:
        # Some hosts would unpack a name that ends in .gz on the way.
        return f"packs/{self.name}-{self.sha256[:12]}.pack"

    def listing(self) -> dict[str, object]:
        return {"purpose": self.purpose, "file": self.file, "size": len(self.data), "sha256": self.sha256}


def own_packages() -> dict[tuple[str, str], Files]:
    """By their packs' names and purposes."""
    files = {
        f"dicecup/{name}": data for name, data in files_under(SOURCE).items() if not _NOT_FOR_THE_PHONE.match(name)
    }
    solved = {name: files.pop(name) for name in list(files) if _SOLVED_TABLE.fullmatch(name)}
    return {("dicecup", "start"): files, ("solved-tables", "solver"): solved}


def standard_library(pyodide: Files) -> Files:
    return {name: data for name, data in unzip(pyodide["python_stdlib.zip"]).items() if not _NO_USE.match(name)}


def library(wheel: Files) -> Files:
    return {name: data for name, data in wheel.items() if not _NOT_NEEDED_TO_RUN.search(name)}


def runtime(pyodide: Files) -> Files:
    return {name: pyodide[name] for name in _RUNTIME}
