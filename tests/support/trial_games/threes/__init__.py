"""Threes: the lowest total wins, a 3 counts as nothing, and each throw leaves at least one more die out."""

from pathlib import Path

from dicecup.games.dice import Dice
from dicecup.games.notation import Key, Notation, hand_parts
from dicecup.games.play_down.house_rules import FINAL, OPENER, TIES
from dicecup.games.play_down.round import PlayDownRound
from dicecup.games.play_down.score import PlayDownScore
from dicecup.games.referee import GameKind, Referee
from dicecup.games.round import TurnResult
from dicecup.games.rules import CLASSIC, HouseRule, Rulebook, Rules
from dicecup.games.turn import Hand, Turn, TurnRules

RULEBOOK = Rulebook(
    "threes",
    house_rules=(TIES._replace(default="again"), FINAL, OPENER, HouseRule.of("moon", "on", "off")),
    presets={CLASSIC: {}},
)
MOON = "moon"


class ThreesTurn(TurnRules):
    dice = 5
    max_throws = 5

    def __init__(self, rules: Rules) -> None:
        self.moon = rules.value("moon") == "on"
        totals = [f"total-{total}" for total in range(30, -1, -1)]
        super().__init__([*totals[1:], MOON] if self.moon else totals)

    def hand(self, turn: Turn) -> Hand:
        if self.moon and set(turn.dice) == {6}:
            return MOON
        return f"total-{sum(face for face in turn.dice if face != 3)}"

    def demands(self, turn: Turn, kept: Dice) -> str | None:
        return None if len(kept) > len(turn.kept) else "keep-one-more"

    def longest(self, turn: Turn) -> int:
        return turn.throws + self.dice - len(turn.kept) - 1 if turn.throws else self.max_throws


class ThreesRound(PlayDownRound):
    def stand_from(self, lead: TurnResult | None) -> int:
        """Anyone may stand after any throw."""
        return 0


class ThreesNotation(Notation):
    def read(self, typed: str) -> str:
        return f"total-{typed}" if typed.isdigit() else typed

    def keys(self, hand: str) -> tuple[Key, ...]:
        """Thirty totals are too many keys, so the tens come first."""
        if hand == MOON:
            return super().keys(hand)
        total = hand_parts(hand).figure
        tens = int(total) // 10 * 10
        return Key(f"{tens}+"), Key(total)


def _referee(rules: Rules) -> Referee:
    turn = ThreesTurn(rules)
    return Referee(rules, turn, ThreesRound(rules, turn), PlayDownScore(rules), ThreesNotation())


KIND = GameKind(RULEBOOK, _referee, Path(__file__).parent / "words")
