"""What can be said of the site without fetching anything."""

import ast
import gzip
import json
import posixpath
import re
import subprocess
import sys
from pathlib import Path

import pytest

from dicecup import DicecupError, explain
from dicecup.app.phone.backup import read_backup
from dicecup.app.site import fetching
from dicecup.app.site.build import Parts, build_site, served_site, site_of, write_site
from dicecup.app.site.licences import licences
from dicecup.app.site.packs import Pack, own_packages
from dicecup.app.site.page import page_sources
from dicecup.app.site.pins import PYODIDE, wheel_pins
from dicecup.words import LANGUAGES, texts

ROOT = Path(__file__).parents[2]
# Imported only where they are found, or by a store that no phone opens.
OPTIONAL = {"numba", "platformdirs", "psycopg"}


def small_site(**changed):
    return site_of(Parts(page_sources() | changed, [Pack.of("python", "runtime", {"a": b"a"})], licences({})))


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """Makes a script the only program there is."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("DICECUP_CACHE", str(tmp_path / "cache"))

    def write(script):
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "npm").chmod(0o755)

    return write


def refusal(action, *arguments):
    with pytest.raises(DicecupError) as raised:
        action(*arguments)
    return explain(raised.value)


def test_every_library_that_the_phone_imports_is_pinned():
    sources = [data for files in own_packages().values() for name, data in files.items() if name.endswith(".py")]
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module]
    foreign = {name.partition(".")[0] for name in names} - {*sys.stdlib_module_names, "dicecup", "pyodide", *OPTIONAL}
    assert "numpy" in foreign
    assert foreign - {pin.name for pin in wheel_pins()} == set()


def test_the_service_starts_without_what_is_fetched_later():
    script = "import sys, dicecup.app.phone.worker; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {pin.name for pin in wheel_pins() if pin.purpose != "start"} & set(imported) == set()
    shipped = own_packages()["dicecup", "start"]
    paths = [name.replace(".", "/") for name in imported if name.startswith("dicecup")]
    assert [path for path in paths if not {f"{path}.py", f"{path}/__init__.py"} & shipped.keys()] == []


def test_the_phone_has_the_versions_that_are_tested_here():
    constraints = (ROOT / "constraints.txt").read_text("utf-8").lower().splitlines()
    # NumPy has one wheel for the phone, and test_under_pyodide.py compares its answers.
    assert [pin.name for pin in wheel_pins() if f"{pin.name}=={pin.version}" not in constraints] == ["numpy"]


def test_every_address_in_a_page_is_relative_and_leads_to_a_file():
    site = small_site()
    pages = [name for name in site if name.endswith(".html")]
    assert {"index.html", "club/index.html"} < set(pages)
    for page in pages:
        for address in re.findall(r'(?:href|src)="([^"]+)"', site[page].decode()):
            assert posixpath.normpath(posixpath.join(posixpath.dirname(page), address)) in site, (page, address)
        assert ("app/start.js" in site[page].decode()) == page.endswith("index.html")


def test_no_script_names_a_servers_page():
    named = r"""(?:href: |location\.(?:assign|replace)\(|fetch\()["`]/(?!api/tables/\$\{code\}/\$\{route)"""
    assert [
        name for name, data in page_sources().items() if name.endswith(".js") and re.search(named, data.decode())
    ] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_apps_own_words_replace_texts_that_exist(language):
    catalogue = texts(language)
    replaced = [key.removeprefix("app.instead.") for key in catalogue if key.startswith("app.instead.")]
    assert [key for key in replaced if key not in catalogue] == []
    assert "page.table.code" in replaced


def test_the_same_sources_give_the_same_site_and_a_new_build_replaces_the_old(tmp_path):
    old, new = small_site(), small_site(**{"main.js": b"// new"})
    assert old == small_site()
    (tmp_path / "CNAME").write_text("mine")
    write_site(tmp_path, old)
    write_site(tmp_path, new)
    assert {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()} == {"CNAME", *new}
    assert json.loads(old["release.json"])["id"] != json.loads(new["release.json"])["id"]


def test_the_runtimes_licences_are_in_the_site_and_not_in_the_first_download():
    site = small_site()
    (plain,) = [data for name, data in site.items() if name.endswith("/licences.txt")]
    holders = [
        b"Emscripten authors",
        b"Rich Felker",
        b"Python Software Foundation",
        b"Mozilla",
        b"INRIA",
    ]
    assert [holder for holder in holders if holder not in plain] == []
    packs = {pack["purpose"]: gzip.decompress(site[pack["file"]]) for pack in json.loads(site["release.json"])["packs"]}
    assert [purpose for purpose, data in packs.items() if b"Emscripten authors" in data] == ["licences"]


def test_another_site_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "holds another site" in refusal(build_site, tmp_path)
    assert "is a file" in refusal(build_site, tmp_path / "index.html")
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_server_takes_only_a_whole_app_of_its_own_version(tmp_path):
    advice = f"Build one with: dicecup app {tmp_path}"
    assert advice in refusal(served_site, tmp_path)
    write_site(tmp_path, site := small_site())
    (pack,) = tmp_path.glob("packs/python-*")
    assert pack in served_site(tmp_path).values()
    (tmp_path / "release.json").write_text(json.dumps(json.loads(site["release.json"]) | {"version": "1.1.0"}))
    assert advice in refusal(served_site, tmp_path)
    write_site(tmp_path, site)
    pack.unlink()
    assert advice in refusal(served_site, tmp_path)


def test_a_missing_npm_is_named_and_nothing_is_written(npm, tmp_path):
    assert "needs npm, which comes with Node.js" in refusal(build_site, tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_a_missing_network_is_named(npm):
    npm("echo 'npm error code ENOTFOUND' >&2; exit 1")
    assert re.search(r"pyodide .* through npm\. Check the network.*ENOTFOUND", refusal(fetching.fetch, PYODIDE))


def test_a_file_with_another_hash_is_neither_used_nor_kept(npm, tmp_path):
    npm("echo something else > pyodide.tgz")
    assert "pinned hash" in refusal(fetching.fetch, PYODIDE)
    assert not (tmp_path / "cache").exists()


def backup(*entries, **fields):
    rows = [{"log": "table/A", "version": n, "kind": "k", "body": "e30=", "receipt": receipt} for n, receipt in entries]
    return json.dumps(
        {"format": "dicecup-phone", "version": 1, "made": 0, "notes": {}, "entries": rows} | fields
    ).encode()


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\xff",
        b"[]",
        backup()[:-2],
        backup(format="other"),
        backup((1, None), (3, None)),
        backup((1, "r"), (2, "r")),
    ],
)
def test_a_backup_that_is_not_whole_is_refused(data):
    assert read_backup(backup((1, None), (2, "r"))).entries[1].body == b"{}"
    assert "no whole backup" in refusal(read_backup, data)


def test_a_newer_backup_says_so():
    assert "newer dicecup" in refusal(read_backup, backup(version=2, notes="of another shape"))
