"""A view made from the parts of the last one is the view made afresh."""

import random

import pytest

from dicecup.errors import DicecupError
from dicecup.games.game import new_game
from dicecup.table import fold
from dicecup.table.commands import Command, Sender
from dicecup.table.decide import decide, enact
from dicecup.table.events import Logged
from dicecup.table.make_view import Viewer, rounds_of, view_of
from dicecup.table.seating import open_table
from dicecup.table.settings import SettingsChange, first_settings


def states(game, dice, count):
    """One phone holds every seat, and among its moves renames, undoes, abandons and sits out."""
    chance = random.Random(count)
    sender = Sender("key", 0.0, lambda: chance.randbytes(32).hex())
    settings = first_settings(SettingsChange(game=game, dice=dice))
    state = fold.opened(Logged(open_table("CODE", settings, sender, ["A", "B", "C"], None), 0.0, "key"), 1)
    for number in range(count):
        fields = {"move": "start"}
        if state.running and chance.random() < 0.85:
            position = state.running.game
            move = chance.choice(position.legal)
            thrown = chance.choices(range(1, 7), k=position.dice_for(move)) if dice == "real" else None
            fields = {"move": move, "dice": thrown}
        elif chance.random() < 0.7:
            (move,) = chance.choices(["rename", "undo", "sit-out", "sit-in", "abandon"], [9, 9, 2, 6, 0.3])
            fields = {"move": move, "seat": chance.randint(1, 3), "name": f"N{number}"}
        try:
            state = enact(state, decide(state, Command("id", version=state.version, **fields), sender), sender).state
        except DicecupError:
            continue
        yield state


@pytest.mark.parametrize("dice", ["virtual", "real"])
@pytest.mark.parametrize("game", ["bar-dice", "schock"])
def test_a_viewer_never_shows_what_is_out_of_date(game, dice):
    viewer, phases = Viewer(pace=1.0), set()
    for state in states(game, dice, 1500):
        view = viewer.view(state)
        assert view == view_of(state)
        phases.add(view.game and view.game.phase)
    assert phases >= {"roll-off", "throw", "over"}


def test_only_a_hand_that_the_table_cheers_is_a_feat():
    game = new_game("schock", ["A", "B"], first="A").play("call schock-aus in 1").play("call 642 in 1")
    assert [turn.feat for turn in rounds_of(game)[0].turns] == [True, False]
