"""Each game's solver and rules of thumb. A solver brings NumPy with it, so it is imported on first use."""

import pkgutil
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from dicecup.games.game import Game
from dicecup.games.rules import Rules
from dicecup.solver.bar_dice import thumb as bar_dice
from dicecup.solver.model import Model
from dicecup.solver.schock import thumb as schock


class _Kind(NamedTuple):
    model: str
    rule_of_thumb: Callable[[Game], str]


_KINDS = {
    "bar-dice": _Kind("dicecup.solver.bar_dice.model:BarDiceModel", bar_dice.rule_of_thumb),
    "schock": _Kind("dicecup.solver.schock.model:SchockModel", schock.rule_of_thumb),
}


@lru_cache(maxsize=8)
def model_for(rules: Rules, players: int) -> Model:
    model: Model = pkgutil.resolve_name(_KINDS[rules.game].model)(rules, players)
    return model


def rule_of_thumb(game: Game) -> str:
    return _KINDS[game.rules.game].rule_of_thumb(game)
