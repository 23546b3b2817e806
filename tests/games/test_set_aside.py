"""What lies aside before a player chooses."""

import pytest

from dicecup.games.catalogue import referee_for, resolve_rules
from dicecup.games.turn import Turn


@pytest.mark.parametrize(
    ("game", "preset", "dice", "kept", "aside"),
    [
        ("schock", "classic", (1, 1, 4), (), (1, 1)),
        ("schock", "classic", (2, 3, 4), (), ()),
        ("schock", "classic", (1, 1, 1), (), ()),
        ("schock", "classic", (1, 1, 1), (1,), (1,)),
        ("schock", "stammtisch", (1, 6, 6), (), (1,)),
        ("bar-dice", "classic", (1, 1, 3, 4, 4), (1, 4), (1, 1, 4)),
        ("bar-dice", "classic", (1, 1, 4, 4, 4), (1, 4, 4, 4), (1, 4, 4, 4)),
    ],
)
def test_ones_join_the_kept_dice_unless_that_leaves_none_to_throw(game, preset, dice, kept, aside):
    rules = referee_for(resolve_rules(game, preset)).turn
    assert rules.set_aside(Turn(dice, kept, 1 + bool(kept))) == aside
