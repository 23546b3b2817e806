"""Whatever the reader is given, it gives games that can be written and read again, or a line and a cause."""

import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dicecup.errors import DicecupError
from dicecup.games.game import new_game
from dicecup.names import is_printable
from dicecup.record import read_record, read_records, verdict, write_record
from dicecup.words import LANGUAGES, explain
from tests.support.records import EXAMPLES

COVERED = """\
game = schock
players = Anna, "Ben, Jr."
rules = stammtisch
first = Anna
Anna: 266 keep 1, 135, covered
"Ben, Jr.": covered in 3
Anna: lifts 126
"Ben, Jr.": lifts schock-4
Anna: 135 ?
abandoned
"""
SAMPLES = [COVERED, *(path.read_text("utf-8") for path in sorted(EXAMPLES.iterdir()))]
PIECES = [*'\n\r ,:=#"\\?“”-01679⚀²٣\0\ufeff\ud800', "keep", "none", "covered", "lifts", " in ", "all day", "nothing"]
PIECES += ["abandoned", "schock", "game = schock\n", "seed = ", "first = ", "9" * 5000, "\\u0000"]
piece = st.sampled_from(PIECES) | st.text(max_size=3)


def any_piece(chance):
    if chance.random() < 0.5:
        return chance.choice(PIECES)
    return "".join(chr(chance.randrange(chance.choice([0x80, 0x800, 0x110000]))) for _ in range(chance.randint(0, 3)))


def damaged(chance):
    text = chance.choice(SAMPLES)
    text = "".join(line for line in text.splitlines(keepends=True) if not line.startswith("#"))
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(text))
        text = text[:at] + chance.choice(["", any_piece(chance)]) + text[at + chance.randint(0, 4) :]
    return text


def saved(chance):
    data = damaged(chance).encode(chance.choice(["utf-8", "utf-16", "utf-16-be", "cp1252"]), "replace")
    return data[: len(data) - chance.randint(0, 3)]


def noise(chance):
    return chance.randbytes(chance.randint(0, 20))


def jumble(chance):
    return "".join(any_piece(chance) for _ in range(chance.randint(0, 12)))


def check(source):
    try:
        for record in read_records(source):
            assert read_record(write_record(record).encode()) == record
            assert verdict(record.game)["game"]
    except DicecupError as error:
        assert 1 <= error.facts["line"] <= len(source) + 1
        assert all(is_printable(explain(error, language)) for language in LANGUAGES)


@pytest.mark.slow
@given(st.binary() | st.lists(piece).map("".join))
@settings(max_examples=400)
def test_no_odd_bytes_or_characters_get_past_the_reader(source):
    check(source)


@pytest.mark.parametrize("tries", [800, pytest.param(15_000, marks=pytest.mark.slow)])
def test_no_damaged_record_gets_past_the_reader(tries):
    chance = random.Random(tries)
    for _ in range(tries):
        source = chance.choice([damaged, saved, noise, jumble])(chance)
        try:
            check(source)
        except Exception as fault:
            fault.add_note(f"The reader was given {source!a}")
            raise


@given(st.lists(st.lists(piece, min_size=1, max_size=4).map("".join), min_size=2, max_size=2))
@settings(max_examples=300)
def test_whatever_names_a_game_takes_come_back_from_its_record(names):
    names = ["".join(filter(is_printable, name))[:30] for name in names]
    try:
        game = new_game("schock", names, first=names[0]).play("call 642 in 1").play("call 653 in 1")
    except DicecupError:
        assume(False)
    assert read_record(write_record(game).encode()).game == game


@pytest.mark.timeout(60)
@pytest.mark.parametrize("filler", [" ", "1", "1 ", "a ", "-", '"', "“", "\\", ",", "in 1 ", "keep "])
@pytest.mark.parametrize("start", ["", "players = ", "tokens = ", "players = A, B\nA: ", 'players = A, B\n"'])
def test_a_very_long_line_is_answered(start, filler):
    with pytest.raises(DicecupError):
        list(read_records(f"game = schock\n{start}{filler * 50_000}!"))
