"""The games there are."""

from collections.abc import Mapping
from functools import lru_cache

from dicecup.errors import DicecupError
from dicecup.games import bar_dice, schock, ship_captain_crew, threes
from dicecup.games.checks import require
from dicecup.games.referee import GameKind, Referee
from dicecup.games.rules import CLASSIC, Rulebook, Rules, RuleValue

# In the order in which they are offered.
_LISTED = (bar_dice.KIND, schock.KIND, ship_captain_crew.KIND, threes.KIND)
KINDS: Mapping[str, GameKind] = {kind.rulebook.game: kind for kind in _LISTED}
RULEBOOKS: Mapping[str, Rulebook] = {game: kind.rulebook for game, kind in KINDS.items()}
DEFAULT_GAME = schock.KIND.rulebook.game  # of a club that names none


def rulebook(game: str) -> Rulebook:
    require(game, str, "game")
    if game not in RULEBOOKS:
        raise DicecupError("unknown-game", game=game, valid=list(RULEBOOKS))
    return RULEBOOKS[game]


def resolve_rules(game: str, preset: str = CLASSIC, house: Mapping[str, RuleValue] | None = None) -> Rules:
    return rulebook(game).resolve(preset, house)


def departures(rules: Rules) -> dict[str, str]:
    """The house rules that differ from their preset."""
    usual = dict(resolve_rules(rules.game, rules.preset).house)
    return {name: value for name, value in rules.house if value != usual[name]}


@lru_cache(maxsize=256)
def referee_for(rules: Rules) -> Referee:
    return KINDS[rules.game].referee(rules)
