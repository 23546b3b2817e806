"""Each game's solver and rules of thumb. A new game needs no entry here."""

import pkgutil
from functools import lru_cache

from dicecup.errors import DicecupError
from dicecup.games.catalogue import referee_for
from dicecup.games.play_down.score import PlayDownScore
from dicecup.games.rules import Rules
from dicecup.games.schock.score import SchockScore
from dicecup.solver.bar_dice import rules_of_thumb as bar_dice
from dicecup.solver.model import Model
from dicecup.solver.rules_of_thumb import RulesOfThumb
from dicecup.solver.schock import rules_of_thumb as schock
from dicecup.solver.threes import rules_of_thumb as threes

RULES_OF_THUMB = {"bar-dice": bar_dice.RULES_OF_THUMB, "schock": schock.RULES_OF_THUMB, "threes": threes.RULES_OF_THUMB}

# By the way in which a game is scored. A solver brings NumPy with it, so it is named here and imported on first use.
MODELS: dict[type, str] = {
    PlayDownScore: "dicecup.solver.play_down.model:PlayDownModel",
    SchockScore: "dicecup.solver.schock.model:SchockModel",
}


def rules_of_thumb_for(rules: Rules) -> RulesOfThumb:
    """The game's own, or else the general ones."""
    return RULES_OF_THUMB.get(rules.game, RulesOfThumb())


def has_solver(rules: Rules) -> bool:
    """Whether such a game has odds and reviews."""
    return _model_name(rules) is not None


@lru_cache(maxsize=16)
def model_for(rules: Rules, players: int) -> Model:
    if not (name := _model_name(rules)):
        raise DicecupError("no-solver", game=rules.game)
    model: Model = pkgutil.resolve_name(name)(rules, players)
    return model


def _model_name(rules: Rules) -> str | None:
    score = referee_for(rules).score
    return next((name for kind, name in MODELS.items() if isinstance(score, kind)), None)
