"""`--save` and `--resume`: nothing that a file holds is lost."""

import errno
from pathlib import Path

import pytest

from dicecup.record import read_records
from tests.support.records import EXAMPLES, record_text
from tests.support.terminal import dicecup

SCHOCK = ["play", "schock", "Anna", "Ben", "--first", "Anna"]
MOVES = ["", "stand", "roll"] * 4


@pytest.fixture
def file(tmp_path):
    return tmp_path / "tonight.txt"


def test_a_game_resumed_with_its_seed_is_the_game_played_in_one_go(file, tmp_path):
    table = [*SCHOCK, "--bot", "easy", "--seed", 4]
    dicecup(*table, "--save", tmp_path / "whole", typed=MOVES * 2)
    dicecup(*table, "--save", file, typed=MOVES)
    assert file.read_text() != (tmp_path / "whole").read_text()
    dicecup("play", "--resume", file, "--save", file, "--seed", 4, typed=MOVES)
    assert file.read_text() == (tmp_path / "whole").read_text()


def test_a_resumed_game_remembers_that_its_dice_are_real_and_shows_the_open_turn(file):
    dicecup(*SCHOCK, "--real", "--save", file, typed=["135"])
    assert "531 so far" in dicecup("play", "--resume", file, "--save", file, typed=["keep 1, 14"]).out
    assert file.read_text().endswith("Anna: 135 keep 1, 114 ?\n")


def test_a_new_game_goes_below_those_in_the_file_and_resuming_takes_the_last(file):
    earlier = "# Jürgen’s notes\n" + (EXAMPLES / "schock-game.txt").read_text()
    file.write_bytes(earlier.encode("utf-16"))
    dicecup(*SCHOCK, "--real", "--save", file, typed=["642 in 1"])
    dicecup("play", "--resume", file, "--save", file, typed=["221"])
    assert file.read_text("utf-8-sig").startswith(earlier)
    assert [len(record.game.rounds) for record in read_records(file.read_bytes())] == [5, 1]


@pytest.mark.parametrize("save", [False, True])
def test_a_resumed_file_is_not_touched_unless_a_move_is_saved_to_it(file, save):
    text = record_text("schock", "Anna, Ben", "Anna: 2-4-6  # as typed")
    file.write_text(text)
    dicecup("play", "--resume", file, *(["--save", file] if save else []), typed=[] if save else MOVES)
    assert file.read_text() == text


def test_a_finished_game_is_shown_and_an_abandoned_one_refused():
    assert "Cem loses" in dicecup("play", "--resume", EXAMPLES / "schock-game.txt").out
    status, _, err = dicecup("play", "--resume", "-", typed=record_text("schock", "Anna, Ben", "abandoned"))
    assert (status, "abandoned" in err) == (2, True)


def test_a_file_that_is_no_record_is_left_alone(file):
    file.write_text("milk, eggs\n")
    status, _, err = dicecup(*SCHOCK, "--save", file)
    assert (status, "not a record" in err, file.read_text()) == (2, True, "milk, eggs\n")


def test_a_place_that_cannot_be_written_is_refused_before_the_first_throw(tmp_path):
    status, out, err = dicecup(*SCHOCK, "--save", tmp_path / "missing" / "game.txt", typed=MOVES)
    assert (status, out) == (2, "")
    assert "cannot be written" in err


def test_a_disk_that_fills_up_keeps_the_last_good_file_and_the_game_is_printed(file, monkeypatch):
    write_bytes = Path.write_bytes

    def fill_up(path, data):
        write_bytes(path, data[:80])
        if len(data) > 80:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    status, out, err = dicecup(*SCHOCK, "--real", "--save", file, typed=["642 in 1", "221", "116"])
    assert (status, "No space left" in err) == (2, True)
    assert out.endswith("Ben: 122\n\nBen: 116 ?\n")
    assert file.read_text().endswith("Anna: 642 in 1\n")
    assert list(file.parent.iterdir()) == [file]
