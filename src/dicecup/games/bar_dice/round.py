"""B2 and B4: throws count, and the lead sets the limit."""

from dicecup.games.play_down.round import FINALISTS, PlayDownRound
from dicecup.games.round import TurnResult, Turns
from dicecup.games.rules import Rules
from dicecup.games.turn import TurnRules


class BarDiceRound(PlayDownRound):
    calls_throws = True

    def __init__(self, rules: Rules, turn: TurnRules) -> None:
        super().__init__(rules, turn, throws_count=True)
        self.limit_set_by = rules.value("limit")
        self.flop = rules.value("flop")

    def limit(self, players: int, turns: Turns, lead: TurnResult | None) -> int:
        if self.flop == "always" or (self.flop == "on" and players > FINALISTS):
            return 1
        if self.limit_set_by == "leader" and lead:
            return lead.throws
        if self.limit_set_by == "opener" and turns:
            return turns[0].throws
        return self.max_throws
