"""Each game's solver and rules of thumb. A game needs no entry here: its bots then go by the general rules of thumb."""

import pkgutil
from functools import lru_cache

from dicecup.games.errors import DicecupError
from dicecup.games.rules import Rules
from dicecup.solver.bar_dice import rules_of_thumb as bar_dice
from dicecup.solver.model import Model
from dicecup.solver.rules_of_thumb import RulesOfThumb
from dicecup.solver.schock import rules_of_thumb as schock

_RULES_OF_THUMB = {"bar-dice": bar_dice.RULES_OF_THUMB, "schock": schock.RULES_OF_THUMB}

# A solver brings NumPy with it, so it is named here and imported on first use.
_MODELS = {
    "bar-dice": "dicecup.solver.play_down.model:PlayDownModel",
    "schock": "dicecup.solver.schock.model:SchockModel",
}


def rules_of_thumb_for(rules: Rules) -> RulesOfThumb:
    return _RULES_OF_THUMB.get(rules.game) or RulesOfThumb()


def has_solver(rules: Rules) -> bool:
    """Whether such a game has odds and reviews."""
    return rules.game in _MODELS


@lru_cache(maxsize=8)
def model_for(rules: Rules, players: int) -> Model:
    if not has_solver(rules):
        raise DicecupError("no-solver", game=rules.game)
    model: Model = pkgutil.resolve_name(_MODELS[rules.game])(rules, players)
    return model
