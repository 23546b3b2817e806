"""`dicecup backup`."""

import asyncio
import itertools
import stat
import sys

import pytest

from dicecup.store.backup import back_up
from tests.support.logs import entries, entry, failure
from tests.support.terminal import at_a_terminal


async def dicecup_backup(*arguments):
    command = [sys.executable, "-m", "dicecup", "backup", *arguments]
    process = await asyncio.create_subprocess_exec(*command, stdout=-1, stderr=-1)
    output, complaint = await process.communicate()
    return process.returncode, output.decode(), complaint.decode()


@pytest.fixture
def live(tmp_path):
    return tmp_path / "live.db"


async def test_a_copy_taken_during_writes_is_one_private_file_of_one_moment(opened, live, tmp_path):
    store = await opened(live)
    await store.append(entries("a", 3000) + entries("b", 3000))
    (folder := tmp_path / "copies").mkdir()
    copying = asyncio.create_task(dicecup_backup(folder, "--db", live))
    for version in itertools.count(3001):
        await store.append([entry("a", version), entry("b", version)])
        if copying.done():
            break
    (file,) = folder.iterdir()
    assert await copying == (0, f"Copied the database to {file}.\n", "")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    copy = await opened(file)
    length = len(await copy.read("a"))
    assert 3000 < length <= version
    assert await copy.read("a") + await copy.read("b") == entries("a", length) + entries("b", length)


async def test_a_file_is_replaced_only_when_asked(opened, live, tmp_path):
    await (await opened(live)).append(entries("a", 1))
    (file := tmp_path / "copy.db").write_text("precious")
    status, _, complaint = await dicecup_backup(file, "--db", live)
    assert (status, file.read_text()) == (2, "precious")
    assert complaint == f"dicecup: {file} already exists. Choose another name, or replace it with --force.\n"
    assert (await dicecup_backup(file, "--db", live, "--force"))[0] == 0
    assert await (await opened(file)).read("a") == entries("a", 1)


async def test_what_cannot_be_copied_safely_is_refused_and_nothing_is_made(opened, live, tmp_path):
    await opened(live)
    await opened(tmp_path / "other.db")
    (tmp_path / "link").symlink_to(live)
    (tmp_path / "text").write_text("not a database" * 20)
    (tmp_path / "folder").mkdir()
    before = set(tmp_path.iterdir())
    for db, target, code in [
        (live, "live.db", "backup-onto-store"),
        (live, "live.db-wal", "backup-onto-store"),
        (live, "link", "backup-onto-store"),
        (live, "other.db", "backup-in-use"),
        (live, "folder", "backup-not-a-file"),
        (live, "no/such/folder", "store-unwritable"),
        (tmp_path / "absent.db", "copy", "backup-no-store"),
        (tmp_path / "text", "copy", "store-not-ours"),
        ("postgresql://joe:s3cret@127.0.0.1/dicecup", "copy", "backup-postgres"),
    ]:
        async with failure(code):
            back_up(str(db), tmp_path / target, overwrite=True)
    assert set(tmp_path.iterdir()) == before


def test_it_is_not_poured_into_a_terminal(live):
    """Which `docker compose exec` may put in the way, and which would change its bytes."""
    with at_a_terminal("backup", "-", "--db", live) as terminal:
        terminal.wait_for("no text for a terminal")
        assert terminal.process.wait() == 2
