"""S4 and S5: the limit, the covered cups, and who wins and loses a round."""

from collections.abc import Sequence

from dicecup.games.round import Cover, Reason, RoundRules, Terms, TurnResult, Turns
from dicecup.games.rules import Rules
from dicecup.games.turn import MAX_THROWS, TurnRules

_OPENERS_COVER = {"off": Cover.NONE, "last": Cover.LAST, "choice": Cover.ANY}


class SchockRound(RoundRules):
    def __init__(self, rules: Rules, turn: TurnRules) -> None:
        super().__init__(turn, throws_count=rules.value("ties") == "fewer-throws")
        self._openers_terms = Terms(MAX_THROWS, cover=_OPENERS_COVER[rules.value("cover")])

    def terms(self, players: int, turns: Turns) -> Terms:
        if not turns:
            return self._openers_terms
        opener = turns[0]
        covered = opener.covered or self._openers_terms.cover is Cover.LAST
        return Terms(opener.throws, 0, Cover.LAST if covered else Cover.NONE)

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
