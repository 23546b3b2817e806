"""`dicecup restore`, after a server that was killed and so has left its write-ahead log."""

import shutil
import stat
import subprocess
from types import SimpleNamespace

import pytest

from tests.support.client import TableClient, ask
from tests.support.server import ProcessServer, start_server  # noqa: F401
from tests.support.terminal import DICECUP, dicecup


@pytest.fixture(scope="module")
def crash(tmp_path_factory):
    """A backup with Anna at a table, and a store in which Ben has joined her since."""
    folder = tmp_path_factory.mktemp("crash")
    server = ProcessServer(folder / "dicecup.db")
    try:
        table = TableClient(server, "Anna")
        backup = subprocess.check_output([*DICECUP, "backup", "-", "--db", server.db])
        table.join("Ben")
        meanwhile = dicecup("restore", "-", "--db", server.db, typed=backup)
        table.join("Cleo")
    finally:
        server.kill()
    assert (folder / "dicecup.db-wal").stat().st_size
    return SimpleNamespace(folder=folder, backup=backup, code=table.code, meanwhile=meanwhile)


@pytest.fixture
def db(crash, tmp_path):
    return shutil.copytree(crash.folder, tmp_path / "data") / "dicecup.db"


@pytest.fixture
def players(crash, start_server):  # noqa: F811
    return lambda db: ask(f"{start_server(db).url}/api/tables/{crash.code}").body["players"]


def test_it_is_refused_while_a_server_runs(crash, db, players):
    assert (crash.meanwhile.status, "Stop the server" in crash.meanwhile.err) == (2, True)
    assert players(db) == ["Anna", "Ben", "Cleo"]


def test_the_old_log_is_not_played_into_the_backup_and_the_old_store_is_kept_whole(crash, db, players):
    result = dicecup("restore", "-", "--db", db, typed=crash.backup)
    (kept,) = db.parent.glob("dicecup-replaced-*.db")
    assert (result.status, str(kept) in result.out) == (0, True)
    assert stat.S_IMODE(db.stat().st_mode) == 0o600
    assert (players(db), players(kept)) == (["Anna"], ["Anna", "Ben", "Cleo"])


@pytest.mark.parametrize(
    "mishap",
    [
        lambda db: db.unlink(),
        lambda db: shutil.rmtree(db.parent),
        lambda db: [file.write_bytes(b"noise" * 2000) for file in db.parent.iterdir()],
    ],
    ids=["only its log is left", "a new machine", "damaged"],
)
def test_it_replaces_a_store_in_any_state(crash, db, players, tmp_path, mishap):
    mishap(db)
    (file := tmp_path / "backup.db").write_bytes(crash.backup)
    assert dicecup("restore", file, "--db", db).status == 0
    assert (players(db), file.read_bytes()) == (["Anna"], crash.backup)


def test_what_is_no_whole_backup_changes_nothing(crash, db):
    before = {file: file.read_bytes() for file in db.parent.iterdir()}
    for bad in (b"", b"no such service: dicecup\n", crash.backup[:-4096], crash.backup[:-100], crash.backup[:8192] * 3):
        result = dicecup("restore", "-", "--db", db, typed=bad)
        assert (result.status, "no whole backup" in result.err) == (2, True), len(bad)
    assert "no whole backup" in dicecup("restore", db.parent / "absent.db", "--db", db).err
    assert "the database itself" in dicecup("restore", db, "--db", db).err
    assert {file: file.read_bytes() for file in db.parent.iterdir()} == before
