"""S4 and S5: the limit, the covered cups, and who wins and loses a round."""

from collections.abc import Sequence
from functools import cache

from dicecup.games.round import Cover, Reason, RoundRules, Terms, TurnResult, Turns
from dicecup.games.rules import Rules
from dicecup.games.turn import TurnRules

_COVERS = {
    "off": Cover.NONE,
    "last": Cover.LAST,
    "third": Cover.LAST,
    "choice": Cover.ANY,
    "free": Cover.ANY,
    "free-last": Cover.ANY_AND_LAST,
}

_terms = cache(Terms)


class SchockRound(RoundRules):
    calls_throws = True
    own_cups = True

    def __init__(self, rules: Rules, turn: TurnRules) -> None:
        super().__init__(turn, throws_count=rules.value("ties") == "fewer-throws")
        self._opener_sets_limit = rules.value("limit") == "opener"
        self._cover = rules.value("cover")

    def terms(self, players: int, turns: Turns, loading: bool = False) -> Terms:
        limit = 1 if loading else turns[0].throws if turns and self._opener_sets_limit else self.max_throws
        cover = _COVERS[self._cover]
        if self._cover == "third" and limit < self.max_throws:
            cover = Cover.NONE
        elif self._cover == "choice" and turns:
            cover = Cover.LAST if turns[0].covered else Cover.NONE
        return _terms(limit, cover=cover)

    def verdict(self, turns: Turns) -> tuple[TurnResult | None, TurnResult | None]:
        ranked = self.best_first(turns)
        return (ranked[0], ranked[-1]) if ranked else (None, None)

    def to_beat(self, turns: Turns) -> TurnResult | None:
        """Nobody needs to win a round, only not to be the worst."""
        return self.verdict(turns)[1]

    def reason(self, turns: Turns, names: Sequence[str], finished: bool) -> Reason | None:
        ranked = self.best_first(turns)
        if len(ranked) < 2:
            return None
        return self.compare("loses" if finished else "trails", ranked[-1], ranked[-2], names)
