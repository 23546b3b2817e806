"""B5, B6 and B8: the lead, who may stand, and who wins a round."""

from collections.abc import Sequence
from functools import cache

from dicecup.games.round import Reason, RoundRules, Terms, TurnResult, Turns
from dicecup.games.rules import Rules
from dicecup.games.turn import TurnRules

FINALISTS = 2

_terms = cache(Terms)


class PlayDownRound(RoundRules):
    """As it stands, everyone has all their throws, and those play no part in who leads."""

    calls_throws = False

    def __init__(self, rules: Rules, turn: TurnRules, throws_count: bool = False) -> None:
        super().__init__(turn, throws_count)
        self.ties_again = rules.value("ties") == "again"

    def terms(self, players: int, turns: Turns, loading: bool = False) -> Terms:
        lead = self.to_beat(turns)
        return _terms(self.limit(players, turns, lead), self.stand_from(lead))

    def limit(self, players: int, turns: Turns, lead: TurnResult | None) -> int:
        return self.max_throws

    def stand_from(self, lead: TurnResult | None) -> int:
        """Only a hand that takes the lead may stand, or one level with it where ties are played again."""
        if lead is None:
            return 1
        return self._strengths[lead.hand][lead.throws] + (0 if self.ties_again else 1)

    def to_beat(self, turns: Turns) -> TurnResult | None:
        lead, to_beat = None, 0
        for turn in turns:
            if (strength := self._strengths[turn.hand][turn.throws]) > to_beat:
                lead, to_beat = turn, strength
        return lead

    def verdict(self, turns: Turns) -> tuple[TurnResult | None, TurnResult | None]:
        """A void round has no winner, and no round has a loser of its own."""
        leaders = self._leaders(turns)
        return (leaders[0] if len(leaders) == 1 else None), None

    def _leaders(self, turns: Turns) -> Turns:
        lead = self.to_beat(turns)
        if lead is None or not self.ties_again:
            return [lead] if lead else []
        best = self._strengths[lead.hand][lead.throws]
        return [turn for turn in turns if self._strengths[turn.hand][turn.throws] == best]

    def reason(self, turns: Turns, names: Sequence[str], finished: bool) -> Reason | None:
        ranked = self.best_first(turns)
        leaders = self._leaders(turns)
        if not leaders:
            return Reason("void-no-hand", {}) if finished else None
        lead, verb = leaders[0], "wins" if finished else "leads"
        if len(leaders) > 1:
            players = [names[turn.seat] for turn in leaders]
            return Reason("void-tie" if finished else "level", {"players": players, "hand": lead.hand})
        if len(ranked) == 1:
            return Reason(f"{verb}.alone", {"player": names[lead.seat], "hand": lead.hand})
        return self.compare(verb, lead, ranked[1], names)
