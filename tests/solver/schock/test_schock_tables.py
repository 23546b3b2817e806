"""The tables that ship, the command that rebuilds them, and the cache of the others."""

import random
import subprocess
import sys
from importlib.resources import files

import numpy as np
import pytest

from dicecup.games.catalogue import referee_for
from dicecup.solver.schock.model import SchockModel
from dicecup.solver.schock.solve import States
from dicecup.solver.schock.tables import SHIPPED, Shipped, decode, read_shipped
from tests.support.schock_games import schock

every_table = pytest.mark.parametrize("shipped", SHIPPED, ids=lambda shipped: shipped.file_name)


def quietly(done):
    pass


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DICECUP_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@every_table
def test_a_sample_of_each_shipped_table_is_recomputed(shipped):
    table, states = read_shipped(shipped), States(referee_for(shipped.rules), shipped.players)
    assert table.keys() == states.row.keys()
    values, rng = states.values(table), random.Random(1)
    # With more than two players in, the values of the second phase cycle instead of settling.
    for first_phase, within in ((True, 1e-8), (False, 1e-11 if shipped.players == 2 else 3e-4)):
        for score in rng.sample([score for score in table if first_phase == bool(score.stack)], 6):
            assert states.round_value(score, values) == pytest.approx(table[score], abs=within)
    assert np.sum(list(table.values()), axis=1) == pytest.approx(1, abs=1e-11)


def test_no_other_table_ships():
    found = {file.name for file in files("dicecup.solver.schock").joinpath("solved").iterdir()}
    assert found == {shipped.file_name for shipped in SHIPPED}


@pytest.mark.slow
def test_nobody_gains_by_a_best_reply_at_a_classic_table_of_three():
    shipped = Shipped("classic", 3)
    assert States(referee_for(shipped.rules), 3).best_reply_gain(read_shipped(shipped), quietly) < 1e-6


def rebuild(*arguments):
    command = [sys.executable, "-m", "dicecup.solver.schock", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.slow
def test_the_command_rebuilds_a_table(tmp_path):
    done = rebuild("classic-2", "--folder", str(tmp_path))
    assert done.returncode == 0 and "| `classic-2` | 103 |" in done.stdout
    rebuilt, shipped = decode((tmp_path / "classic-2.json").read_bytes()), read_shipped(Shipped("classic", 2))
    assert list(rebuilt) == list(shipped)
    assert np.array(list(rebuilt.values())) == pytest.approx(np.array(list(shipped.values())), abs=1e-11)


def test_the_command_names_the_tables_that_there_are(tmp_path):
    done = rebuild("classic-9", "--folder", str(tmp_path))
    assert done.returncode == 2 and "stammtisch-3" in done.stderr


def test_a_solve_reports_its_progress_and_is_found_again(cache):
    game, told = schock(2, house={"tokens": 5}), []
    first = SchockModel(game.rules, 2)
    assert not first.is_solved()
    first.solve(told.append)
    assert told == sorted(told) and told[0] < 0.5 and told[-1] == 1 and len(set(told)) > 5
    again = SchockModel(game.rules, 2)
    assert again.is_solved() and again.chances(game) == first.chances(game)
    assert SchockModel(schock(2, house={"tokens": 5, "halves": 2}).rules, 2).is_solved()
    assert not SchockModel(schock(2, house={"tokens": 5, "jule": "on"}).rules, 2).is_solved()


def test_a_damaged_cache_is_solved_again(cache):
    game = schock(2, house={"tokens": 3})
    first, again = SchockModel(game.rules, 2), SchockModel(game.rules, 2)
    first.solve(quietly)
    (file,) = cache.iterdir()
    file.write_bytes(file.read_bytes().replace(b"0.4", b"0.9"))
    assert not again.is_solved()
    again.solve(quietly)
    assert again.chances(game) == first.chances(game)


def test_a_cache_that_cannot_be_written_does_no_harm(cache):
    cache.write_text("a file where the folder should be")
    model = SchockModel(schock(2, house={"tokens": 3}).rules, 2)
    model.solve(quietly)
    assert model.is_solved()


@pytest.mark.parametrize("preset", ["classic", "stammtisch", "jule"])
@pytest.mark.parametrize("players", [2, 3, 4, 32])
def test_no_preset_waits_for_a_solve(cache, preset, players):
    assert SchockModel(schock(players, preset).rules, players).is_solved()
