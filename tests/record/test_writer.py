import pytest

from dicecup.games.game import new_game
from dicecup.record import Proof, Record, read_record, read_records, write_record
from tests.support.random_games import AWKWARD_NAMES
from tests.support.records import bar_dice, schock

WRITTEN = """\
game = schock
players = Anna, "Ben, Jr.", Mary Ann
rules = stammtisch
tokens = 15
take-back = on

Anna: 6
"Ben, Jr.": 2
Mary Ann: 3

Anna: 246, 135 keep 1, covered
"Ben, Jr.": 366 keep 1, 114
Mary Ann: covered in 3
Anna: lifts 126
Mary Ann: lifts bock-4

Anna: 653 in 2
"Ben, Jr.": 135 ?

abandoned
"""


def test_a_record_is_written_in_exactly_one_form():
    assert write_record(read_record(WRITTEN)) == WRITTEN


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("531 keep 1, 6 4, 1 4", "135 keep 1, 146 keep 1, 114"),
        ("135 keep none, 246", "135, 246"),
        ("135 keep 1, 146 keep none, 246", "135 keep 1, 146 keep none, 246"),
        ("246 all day", "642 in 3"),
    ],
)
def test_throws_list_all_the_dice_and_every_keep(typed, written):
    assert write_record(schock(f"Anna: {typed}", take_back="on")).endswith(f"\nAnna: {written}\n")


def test_a_turn_without_a_hand_is_written_as_it_was_entered():
    assert write_record(bar_dice("Joe: 43 in 1", "Kim: nothing", "Jim: 23456")).endswith("Kim: nothing\nJim: 23456\n")


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_any_name_comes_back_as_it_was(name):
    game = new_game("schock", [name, "Ben"], first=name).play("roll", [2, 4, 6])
    records = [Record(game), Record(game, abandoned=True), Record(new_game("schock", ["Ben", name]))]
    assert list(read_records("\n".join(map(write_record, records)).encode())) == records


@pytest.mark.parametrize("proof", [Proof("ab" * 32), Proof("ab" * 32, ("01", "f" * 64), "cd" * 32)])
def test_the_proof_comes_back_and_an_empty_part_of_it_has_no_key(proof):
    text = write_record(Record(schock(), proof=proof))
    assert read_record(text).proof == proof
    assert ("randomness" in text, "seed" in text) == (bool(proof.randomness), bool(proof.seed))
