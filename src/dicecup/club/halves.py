"""Which games have halves, and who lost those of a game that was stored without them: its record knows."""

from functools import lru_cache

from dicecup.errors import DicecupError
from dicecup.games.catalogue import RULEBOOKS, resolve_rules
from dicecup.games.rules import Rules
from dicecup.record import read_record


def in_halves(rules: Rules) -> bool:
    return dict(rules.house).get("halves") == "2"


@lru_cache
def has_halves(game: str) -> bool:
    """Whether it can be played in halves."""
    return game in RULEBOOKS and "halves" in dict(resolve_rules(game).house)


def reread(record: str) -> tuple[tuple[int, ...], bool]:
    """The seats that lost the halves, and whether any dice are on record. One that cannot be read has neither."""
    try:
        game = read_record(record).game
    except DicecupError:
        return (), False
    halves = game.referee.score.half_losers(game.round.score) if game.over else ()
    return tuple(halves), not all(turn.called for outcome in game.rounds for turn in outcome.turns)
