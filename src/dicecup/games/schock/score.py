"""S6 to S10: the price, the two phases, the next opener, halves and the end."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from dicecup.games.round import Reason, TurnResult, Turns
from dicecup.games.rules import Rules
from dicecup.games.schock.turn import AUS, SchockTurn
from dicecup.games.score import Outcome, ScoreRules, Settlement, clockwise
from dicecup.games.scoreboard import FINAL, Look, Mark, MarkCounts, Scoreboard

COASTER, HALF = Mark("coaster", Look.PILE), Mark("half", Look.BADGE, "½")


class Tokens(NamedTuple):
    held: tuple[int, ...]  # by seat
    stack: int
    halves_lost: tuple[int, ...] = ()  # who lost each half so far
    stalled: bool = False  # a first round that was loading moved no token, so the full stack is no sign of one

    @property
    def in_final(self) -> bool:
        return len(set(self.halves_lost)) == 2


class SchockScore(ScoreRules[Tokens]):
    def __init__(self, rules: Rules, turn: SchockTurn) -> None:
        self.tokens = int(rules.value("tokens"))
        self.halves = int(rules.value("halves"))
        self.aus_takes_all = rules.value("aus") == "all"
        self.opener = rules.value("opener")
        self.loading = rules.value("loading")
        self.rolls_off = self.loading == "off"
        self._turn = turn

    def start(self, players: int) -> Tokens:
        return Tokens((0,) * players, self.tokens)

    def playing(self, score: Tokens) -> tuple[int, ...]:
        if not score.stack:
            return tuple([seat for seat, held in enumerate(score.held) if held])
        return tuple(sorted(score.halves_lost) if score.in_final else range(len(score.held)))

    def is_loading(self, score: Tokens) -> bool:
        if self.loading == "first-round":
            return score.stack == self.tokens and not score.stalled
        return self.loading == "stack" and score.stack > 0

    def priced_hand(self, turns: Turns) -> str | None:
        """The best hand that has a price. Only Schock aus can be without one."""
        hands = [turn.hand for turn in turns if turn.hand is not None and turn.hand in self._turn.prices]
        return max(hands, key=self._turn.rank.__getitem__, default=None)

    def settle(
        self, score: Tokens, turns: Turns, winner: TurnResult | None, loser: TurnResult | None
    ) -> Settlement[Tokens]:
        assert winner and loser  # any three dice are a hand
        if self.aus_takes_all and winner.hand == AUS:
            return self.go_on(self.take_all(score, loser.seat), loser.seat)
        hand = self.priced_hand(turns)
        price = self._turn.prices[hand] if hand else 0
        return self.go_on(self.pay(score, winner.seat, loser.seat, price), loser.seat)

    def pay(self, score: Tokens, winner: int, loser: int, price: int) -> Tokens:
        held, stack = list(score.held), score.stack
        paid = self._due(score, winner, price)
        held[loser] += paid
        if stack:
            stack -= paid
        else:
            held[winner] -= paid
        stalled = stack == self.tokens and self.loading == "first-round"
        return Tokens(tuple(held), stack, score.halves_lost, stalled)

    def _due(self, score: Tokens, winner: int, price: int) -> int:
        """From the stack while it lasts, then from the winner; never more than is there."""
        return min(price, score.stack or score.held[winner])

    def take_all(self, score: Tokens, loser: int) -> Tokens:
        return Tokens(tuple(self.tokens * (seat == loser) for seat in range(len(score.held))), 0, score.halves_lost)

    def go_on(self, after: Tokens, loser: int) -> Settlement[Tokens]:
        """What follows once a round's loser has the tokens: the next round, the next half, or the end."""
        if after.held[loser] < self.tokens:
            return Settlement(after, after, self._next_opener(after, loser))
        if self.halves == 1 or loser in after.halves_lost:
            return Settlement(after, after, loser, buyer=loser)
        afresh = self.start(len(after.held))._replace(halves_lost=(*after.halves_lost, loser))
        return Settlement(after, afresh, loser)

    def lose_outright(self, score: Tokens, seat: int) -> Settlement[Tokens]:
        return self.go_on(self.take_all(score, seat), seat)

    def half_losers(self, score: Tokens) -> tuple[int, ...]:
        just_lost = [seat for seat, held in enumerate(score.held) if held == self.tokens]
        return (*score.halves_lost, *just_lost)[: self.halves] if self.halves > 1 else ()

    def _next_opener(self, score: Tokens, loser: int) -> int:
        if self.opener == "after-loser":
            return clockwise(self.playing(score), loser + 1)[0]
        if self.opener == "most-tokens" and not score.stack:
            return max(clockwise(self.playing(score), loser), key=score.held.__getitem__)
        return loser

    def at_stake(self, score: Tokens, turns: Turns, winner: TurnResult) -> int | None:
        if self.aus_takes_all and winner.hand == AUS:
            return self.tokens
        hand = self.priced_hand(turns)
        return self._due(score, winner.seat, self._turn.prices[hand]) if hand else None

    def reasons(self, outcome: Outcome[Tokens], names: Sequence[str]) -> list[Reason]:
        return [*self._payment(outcome, names), *self._sequel(outcome, names)]

    def _payment(self, outcome: Outcome[Tokens], names: Sequence[str]) -> Iterator[Reason]:
        assert outcome.winner is not None and outcome.loser is not None
        facts: dict[str, Any] = {"player": names[outcome.loser], "other": names[outcome.winner]}
        hand, aus = self.priced_hand(outcome.turns), any(turn.hand == AUS for turn in outcome.turns)
        if aus and self.aus_takes_all:
            yield Reason("aus-takes-all", facts)
        elif hand is None:
            yield Reason("all-aus", {})
        else:
            if aus and hand != AUS:
                yield Reason("aus-has-no-price", {"hand": hand})
            price, paid = self._turn.prices[hand], _paid(outcome)
            code = ("from-stack" if outcome.before.stack else "from-winner") + ("-short" if paid < price else "")
            yield Reason(code, facts | {"hand": hand, "price": price, "count": paid})

    def _sequel(self, outcome: Outcome[Tokens], names: Sequence[str]) -> Iterator[Reason]:
        after, onward, opener, buyer = outcome.settlement
        if buyer is not None:
            yield Reason("holds-all", {"player": names[buyer]})
        elif onward != after:
            yield Reason("loses-half", {"player": names[opener]})
            if onward.in_final:
                yield Reason.final_of(onward.halves_lost, names)
        elif safe := [names[seat] for seat in self.playing(outcome.before) if seat not in self.playing(after)]:
            yield Reason("safe", {"players": safe, "count": len(safe)})

    def scoreboard(self, score: Tokens) -> Scoreboard:
        halves = tuple(map(score.halves_lost.count, range(len(score.held))))
        half = f"half.{len(score.halves_lost) + 1}" if self.halves > 1 else None
        marks = (MarkCounts(COASTER, score.held), MarkCounts(HALF, halves))
        return Scoreboard(marks, FINAL if score.in_final else half, score.stack)

    def board(self, score: Tokens) -> dict[str, Any]:
        return {
            "final": score.in_final,
            "tokens": score.held,
            "stack": score.stack,
            "halves": self.halves,
            "halves_lost": score.halves_lost,
        }

    def report(self, outcome: Outcome[Tokens], names: Sequence[str]) -> dict[str, Any]:
        assert outcome.loser is not None
        tokens = dict(zip(names, outcome.settlement.after.held, strict=True))
        return {"loser": names[outcome.loser], "paid": _paid(outcome), "tokens": tokens}


def _paid(outcome: Outcome[Tokens]) -> int:
    assert outcome.loser is not None
    return outcome.settlement.after.held[outcome.loser] - outcome.before.held[outcome.loser]
