"""S4 and S5: the limit, the covered cups, and who wins and loses a round."""

from collections.abc import Sequence
from functools import cache

from dicecup.games.round import Cover, Reason, RoundRules, Terms, TurnResult, Turns
from dicecup.games.rules import Rules
from dicecup.games.turn import TurnRules

_OPENERS_COVER = {"off": Cover.NONE, "last": Cover.LAST, "choice": Cover.ANY}


@cache
def _followers_terms(limit: int, covered: bool) -> Terms:
    return Terms(limit, cover=Cover.LAST if covered else Cover.NONE)


class SchockRound(RoundRules):
    calls_throws = True
    own_cups = True

    def __init__(self, rules: Rules, turn: TurnRules) -> None:
        super().__init__(turn, throws_count=rules.value("ties") == "fewer-throws")
        self._openers_terms = Terms(turn.max_throws, cover=_OPENERS_COVER[rules.value("cover")])
        self._always_covers = rules.value("cover") == "last"

    def terms(self, players: int, turns: Turns) -> Terms:
        if not turns:
            return self._openers_terms
        return _followers_terms(turns[0].throws, turns[0].covered or self._always_covers)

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
