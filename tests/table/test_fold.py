import pytest

from dicecup.table import fold
from dicecup.table.commands import Command, Sender
from dicecup.table.decide import decide, enact
from dicecup.table.events import Logged, Undone
from dicecup.table.seating import open_table
from dicecup.table.settings import SettingsChange, first_settings


def test_a_log_that_undoes_virtual_dice_is_damaged():
    sender = Sender("key", 0.0, lambda: "00" * 32)
    opening = open_table("CODE", first_settings(SettingsChange(game="schock")), sender, ["A", "B"])
    state = fold.opened(Logged(opening, 0.0, "key"), 1)
    for move in ("start", "roll"):
        state = enact(state, decide(state, Command(move, move, state.version), sender), sender).state
    with pytest.raises(ValueError, match="undo"):
        fold.after(state, Logged(Undone(), 0.0, "key"))
