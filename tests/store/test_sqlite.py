"""A SQLite file that is new, foreign, locked, damaged, full or taken away."""

import os
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from dicecup.store import Entry, StoreError, sqlite_file
from dicecup.store.address import open_store
from dicecup.store.backup import back_up
from tests.support.logs import entries, entry, failure, until
from tests.support.postgres import missing


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a ?#%20 bär" / "dicecup.db"


def execute(path, script):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


async def test_the_store_is_made_in_the_data_folder_for_its_user_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    store = await open_store(None)
    await store.append(entries("a", 1))
    (made,) = tmp_path.rglob("dicecup")
    modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in (made, *made.iterdir())}
    await store.close()
    assert modes == {"dicecup": 0o700, "dicecup.db": 0o600, "dicecup.db-wal": 0o600, "dicecup.db-shm": 0o600}
    assert [file.name for file in made.iterdir()] == ["dicecup.db"]


async def test_an_empty_file_becomes_a_private_store_whose_commits_reach_the_disk(opened, tmp_path):
    (path := tmp_path / "empty").touch(0o644)
    store = await opened(path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert store._database._writer.execute("PRAGMA synchronous").fetchone() == (2,)
    assert not store.shared


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda path: path.write_text("date,loser\n" * 100), "store-not-ours"),
        (lambda path: path.write_text("x"), "store-not-ours"),
        (lambda path: execute(path, "CREATE TABLE recipes (name)"), "store-not-ours"),
        (lambda path: execute(path, "CREATE TABLE recipes (name); PRAGMA user_version = 9"), "store-not-ours"),
        (lambda path: execute(path, "PRAGMA user_version = 9"), "store-newer"),
    ],
)
async def test_a_file_that_is_not_ours_is_left_as_it_is(tmp_path, make, code):
    make(path := tmp_path / "theirs")
    before = path.read_bytes(), path.stat().st_mode
    async with failure(code):
        await open_store(str(path))
    assert (path.read_bytes(), path.stat().st_mode) == before
    assert list(tmp_path.iterdir()) == [path]


async def test_a_path_that_cannot_be_a_file_is_refused(tmp_path):
    (tmp_path / "file").touch()
    os.mkfifo(tmp_path / "pipe")
    for db, code in [
        (tmp_path, "store-is-folder"),
        (tmp_path / "pipe", "store-not-ours"),
        (tmp_path / "file" / "below.db", "store-unwritable"),
        (tmp_path / ("x" * 300), "store-unwritable"),
        ("", "store-bad-address"),
        (":memory:", "store-bad-address"),
    ]:
        async with failure(code):
            await open_store(str(db))


@pytest.mark.parametrize("part", ["file", "folder"])
async def test_a_store_that_may_not_be_written_is_refused(opened, path, part):
    await (await opened(path)).close()
    (path if part == "file" else path.parent).chmod(0o500)
    # Root may write anything, until it gives that right up.
    as_user = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
    if as_user and not shutil.which("setpriv"):
        missing("setpriv is not installed")
    script = "import asyncio, sys, dicecup.store.address as address; asyncio.run(address.open_store(sys.argv[1]))"
    result = subprocess.run([*as_user, sys.executable, "-c", script, path], capture_output=True, text=True)
    path.parent.chmod(0o700)
    assert "StoreError: store-unwritable" in result.stderr


async def test_a_migration_is_whole_or_absent_and_the_older_release_then_refuses(opened, path, monkeypatch):
    store = await opened(path)
    await store.append(entries("a", 2))
    await store.close()
    released, step = sqlite_file.MIGRATIONS, "ALTER TABLE dicecup_entries ADD COLUMN mood TEXT"
    monkeypatch.setattr(sqlite_file, "MIGRATIONS", [*released, [step, "A MISTAKE"]])
    async with failure("store-failed"):
        await open_store(str(path))
    monkeypatch.setattr(sqlite_file, "MIGRATIONS", [*released, [step]])
    for _ in range(2):
        assert await (await opened(path)).read("a") == entries("a", 2)
    monkeypatch.undo()
    async with failure("store-newer") as caught:
        await open_store(str(path))
    assert (caught.value.facts["found"], caught.value.facts["known"]) == (len(released) + 1, len(released))


async def test_a_lock_refuses_writes_but_not_reads_until_it_is_let_go(opened, path, monkeypatch):
    monkeypatch.setattr(sqlite_file, "LOCK_SECONDS", 0.05)
    store = await opened(path)
    await store.append(entries("a", 1))
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for call in (store.append([entry("a", 2)]), store.delete("a"), open_store(str(path))):
            async with failure("store-locked"):
                await call
        assert await store.read("a") == entries("a", 1)
    await store.append([entry("a", 2)])


async def test_a_full_store_keeps_what_it_has_and_goes_on_with_room(opened, path):
    store, heard = await opened(path), []
    store.watch(heard.append)
    await store.append(entries("a", 1))
    store._database._writer.execute("PRAGMA max_page_count = 1")
    async with failure("store-full"):
        await store.append(entries("a", 900)[1:])
    assert await store.read("a") == entries("a", 1)
    store._database._writer.execute("PRAGMA max_page_count = 100000")
    await store.append(entries("a", 900)[1:])
    await until(lambda: None in heard)


async def test_a_file_cut_short_is_called_damaged(opened, path):
    store = await opened(path)
    await store.append(entries("a", 900))
    await store.close()
    os.truncate(path, path.stat().st_size // 2)
    async with failure("store-damaged"):
        await open_store(str(path))


async def test_a_damaged_page_costs_only_the_logs_on_it(opened, path):
    store = await opened(path)
    for log in ("a", "broken", "z"):
        await store.append([Entry(log, n, "move", f'"{log} {n}{" " * 200}"'.encode()) for n in range(1, 200)])
    size = store._database._writer.execute("PRAGMA page_size").fetchone()[0]
    await store.close()
    content = bytearray(path.read_bytes())
    page = content.index(b'"broken 100 ') // size * size
    content[page : page + size] = b"\xff" * size
    path.write_bytes(content)
    store = await opened(path)
    async with failure("store-damaged"):
        await store.read("broken")
    await store.append([entry("a", 200), entry("z", 200)])
    assert len(await store.read("a")) == len(await store.read("z")) == 200
    with pytest.raises(StoreError, match="store-damaged"):
        back_up(str(path), path.with_name("copy.db"))
    assert not list(path.parent.glob("*copy*")) + list(path.parent.glob(".*"))


async def test_a_deleted_log_leaves_no_trace_in_the_files(opened, path):
    store = await opened(path)
    await store.append([Entry("club", 1, "person", b'"Joe Private"'), entry("other", 1)])
    await store.delete("club")
    assert not any(b"Joe Private" in file.read_bytes() for file in path.parent.iterdir())


@pytest.mark.parametrize("part", ["file", "folder"])
async def test_a_store_that_is_moved_away_fails_until_it_is_back(opened, path, tmp_path, part):
    store = await opened(path)
    await store.append(entries("a", 1))
    moved = path if part == "file" else path.parent
    moved.rename(tmp_path / "away")
    for call in (store.append([entry("a", 2)]), store.read("a"), store.ping()):
        async with failure("store-gone"):
            await call
    assert not moved.exists()
    (tmp_path / "away").rename(moved)
    await store.append([entry("a", 2)])
    await store.close()
    assert await (await opened(path)).read("a") == entries("a", 2)


async def test_a_file_that_was_moved_away_is_whole_once_the_store_closes(opened, path, tmp_path):
    store = await opened(path)
    await store.append(entries("a", 3))
    path.rename(tmp_path / "away")
    await store.close()
    assert await (await opened(tmp_path / "away")).read("a") == entries("a", 3)


async def test_a_backup_put_in_the_files_place_is_served_unharmed(opened, path, tmp_path):
    store, heard = await opened(path), []
    store.watch(heard.append)
    await store.append(entries("a", 2))
    back_up(str(path), tmp_path / "copy")
    await store.append([entry("a", 3), *entries("b", 500)])
    (tmp_path / "copy").replace(path)
    await until(lambda: None in heard)
    assert await store.read("a") + await store.read("b") == entries("a", 2)
    await store.append([entry("a", 3)])
    await store.close()
    assert await (await opened(path)).read("a") == entries("a", 3)


async def test_a_deleted_write_ahead_log_loses_nothing(opened, path, tmp_path):
    store = await opened(path)
    await store.append(entries("a", 1))
    path.with_name("dicecup.db-wal").unlink()
    await store.append([entry("a", 2)])
    as_after_a_crash = shutil.copytree(path.parent, tmp_path / "crashed")
    assert await (await opened(as_after_a_crash / path.name)).read("a") == entries("a", 2)


async def test_the_last_part_of_a_log_costs_the_same_however_long_its_past(opened, path):
    store, steps = await opened(path), []
    for log, past in (("young", 10), ("old", 10_000)):
        await store.append([*entries(log, past), entry(log, past + 1, "start"), entry(log, past + 2, receipt="r")])
    await store.ping()
    for log in ("young", "young", "old"):
        steps.append([])
        store._database._reader.set_progress_handler(lambda: steps[-1].append(1), 1)
        assert len(await store.read_from_last(log, "start")) == 2
        assert await store.find(log, "r")
        assert await store.logs(log) == [log]
    assert len(steps[2]) < 2 * len(steps[1])
