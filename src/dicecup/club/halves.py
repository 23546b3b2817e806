"""Which games have halves, and who lost those of a game that was stored without them: its record knows."""

from functools import lru_cache

from dicecup.club.events import RecordRead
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


def reread(result: int, record: str) -> RecordRead:
    """A record that cannot be read has no halves."""
    try:
        game = read_record(record).game
    except DicecupError:
        return RecordRead(result, (), False)
    halves = game.referee.score.half_losers(game.round.score) if game.over else ()
    thrown = not all(turn.called for outcome in game.rounds for turn in outcome.turns)
    return RecordRead(result, tuple(halves), thrown)
