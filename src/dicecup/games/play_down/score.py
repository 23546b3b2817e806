"""B6, B7 and B9: who is safe, who opens, and the horses of the final."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from dicecup.games.play_down.round import FINALISTS
from dicecup.games.round import Reason, TurnResult, Turns
from dicecup.games.rules import Rules
from dicecup.games.score import Outcome, ScoreRules, Settlement, clockwise
from dicecup.games.scoreboard import FINAL, Look, Mark, MarkCounts, Scoreboard

HORSE = Mark("horse", Look.TRACK)


class Standing(NamedTuple):
    still_in: tuple[int, ...]
    horses: tuple[int, ...]  # by seat

    @property
    def in_final(self) -> bool:
        return len(self.still_in) == FINALISTS


@lru_cache(maxsize=4096)
def _after_win(score: Standing, winner: int) -> Standing:
    others = tuple(seat for seat in score.still_in if seat != winner)
    if not score.in_final:
        return Standing(others, score.horses)
    return Standing(score.still_in, tuple(horses + (seat in others) for seat, horses in enumerate(score.horses)))


class PlayDownScore(ScoreRules[Standing]):
    def __init__(self, rules: Rules) -> None:
        self.horses_to_lose = int(rules.value("final")) // 2 + 1
        self.hammer = rules.value("opener") == "hammer"

    def start(self, players: int) -> Standing:
        return Standing(tuple(range(players)), (0,) * players)

    def playing(self, score: Standing) -> tuple[int, ...]:
        return score.still_in

    def settle(
        self, score: Standing, turns: Turns, winner: TurnResult | None, loser: TurnResult | None
    ) -> Settlement[Standing]:
        if winner is None:
            return Settlement(score, score, opener=turns[0].seat)
        after = _after_win(score, winner.seat)
        buyer = after.horses.index(self.horses_to_lose) if self.horses_to_lose in after.horses else None
        return Settlement(after, after, self._next_opener(after, turns, winner.seat), buyer)

    def _next_opener(self, score: Standing, turns: Turns, winner: int) -> int:
        if self.hammer:
            return turns[-1].seat if turns[-1].seat in score.still_in else turns[-2].seat
        return clockwise(score.still_in, winner + 1)[0]

    def reasons(self, outcome: Outcome[Standing], names: Sequence[str]) -> list[Reason]:
        before, after = outcome.before, outcome.settlement.after
        if outcome.winner is None:
            return []
        if not before.in_final:
            safe = Reason("safe", {"players": [names[outcome.winner]], "count": 1})
            return [safe, Reason.final_of(after.still_in, names)] if after.in_final else [safe]
        (beaten,) = (seat for seat in after.still_in if seat != outcome.winner)
        if after.horses[beaten] == after.horses[outcome.winner]:
            return [Reason("horses-apiece", {"count": after.horses[beaten]})]
        return [Reason("horses", {"player": names[beaten], "count": after.horses[beaten]})]

    def scoreboard(self, score: Standing) -> Scoreboard:
        if score.in_final:
            return Scoreboard((MarkCounts(HORSE, score.horses, self.horses_to_lose),), FINAL)
        return Scoreboard((MarkCounts(HORSE, score.horses),))

    def board(self, score: Standing) -> dict[str, Any]:
        return {"final": score.in_final, "horses": score.horses, "horses_to_lose": self.horses_to_lose}
