"""Whatever a program passes to a public name is either used or refused with a DicecupError that has words."""

import itertools
import json
import random
from pathlib import Path

import pytest

from dicecup import (
    Cup,
    DicecupError,
    IllegalMove,
    Record,
    explain,
    new_game,
    read_record,
    read_records,
    verdict,
    write_record,
)
from dicecup.envs import env
from dicecup.words import LANGUAGES

PLAYERS = ["Anna", "Ben"]
ROLLING_OFF = new_game("schock", PLAYERS)
THROWING = new_game("schock", PLAYERS, first="Anna", house={"cover": "choice"})
LIFTING = THROWING.play("roll covered").play("roll covered")
ODD = [None, True, 0, -1, 10**9, 1.5, float("nan"), "", "odd", b"odd", [], [1, 2], [[1]], {"a": 1}, {1: 2}, {1}]
ODD += [Path("game.txt"), object(), ValueError(), THROWING, Record(THROWING), lambda count: None]


def started():
    table = env("schock")
    table.reset(seed=0)
    return table


USES = {
    "game": lambda odd: new_game(odd, PLAYERS),
    "players": lambda odd: new_game("schock", odd),
    "a player": lambda odd: new_game("schock", ["Anna", odd]),
    "rules": lambda odd: new_game("schock", PLAYERS, rules=odd),
    "house": lambda odd: new_game("schock", PLAYERS, house=odd),
    "a house rule": lambda odd: new_game("schock", PLAYERS, house={"tokens": odd}),
    "first": lambda odd: new_game("schock", PLAYERS, first=odd),
    "seed": Cup,
    "count": Cup(1),
    "move in the roll-off": ROLLING_OFF.play,
    "move": THROWING.play,
    "move at a covered cup": LIFTING.play,
    "dice in the roll-off": lambda odd: ROLLING_OFF.play("roll", odd),
    "dice": lambda odd: THROWING.play("roll", odd),
    "dice of a call": lambda odd: THROWING.play("call 642 in 1", odd),
    "dice under a cup": lambda odd: LIFTING.play("lift", odd),
    "dice_for": THROWING.dice_for,
    "value": THROWING.rules.value,
    "read_record": read_record,
    "read_records": lambda odd: list(read_records(odd)),
    "write_record": write_record,
    "a record's game": lambda odd: write_record(Record(odd)),
    "a record's proof": lambda odd: write_record(Record(THROWING, proof=odd)),
    "verdict": verdict,
    "explain": explain,
    "language": lambda odd: explain(DicecupError("name-empty"), odd),
    "env": env,
    "env's players": lambda odd: env("schock", odd),
    "render_mode": lambda odd: env("schock", render_mode=odd),
    "reset": lambda odd: env("schock").reset(seed=odd),
    "step": lambda odd: started().step(odd),
    "observe": lambda odd: started().observe(odd),
    "action_space": lambda odd: started().action_space(odd),
    "observation_space": lambda odd: started().observation_space(odd),
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_an_odd_argument_is_used_or_refused_in_words(use):
    refusals = []
    for odd in ODD:
        try:
            use(odd)
        except DicecupError as error:
            refusals.append(error)
    assert refusals
    for error in refusals:
        assert json.dumps(error.facts)
        assert all(explain(error, language) != str(error) for language in LANGUAGES)


@pytest.mark.parametrize(
    ("use", "odd", "kind", "sentence"),
    [
        ("move", None, IllegalMove, "move must be of the type str, not NoneType."),
        ("dice", 5, IllegalMove, "dice must be of the type Iterable, not int."),
        ("players", [1, 2], DicecupError, "players[0] must be of the type str, not int."),
        ("first", 0, DicecupError, "first must be of the type str, not int."),
        ("read_record", Path("game.txt"), DicecupError, "Give path.read_bytes()."),
        ("count", 30, DicecupError, "A cup throws 0 to 16 dice, not 30."),
        ("render_mode", "rgb", ValueError, "The modes are: ansi, human."),
    ],
)
def test_the_refusal_names_the_mistake(use, odd, kind, sentence):
    with pytest.raises(kind) as refusal:
        USES[use](odd)
    assert explain(refusal.value).endswith(sentence)


def test_dice_may_come_from_an_iterator():
    assert THROWING.play("roll", iter([6, 4, 2])).dice == (2, 4, 6)
    with pytest.raises(IllegalMove, match="dice-count"):
        THROWING.play("roll", itertools.repeat(1))


def test_a_cup_of_many_dice_draws_as_one_of_few_does():
    throws = list(itertools.product(range(1, 7), repeat=6))
    assert Cup(7)(6) == tuple(sorted(throws[int(random.Random(7).random() * len(throws))]))


def test_a_programs_own_error_is_explained_by_its_code():
    assert explain(DicecupError("out-of-beer", tap=2)) == "out-of-beer (tap=2)"
