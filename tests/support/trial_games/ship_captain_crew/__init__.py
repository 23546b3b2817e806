"""Ship, Captain, Crew: a 6, a 5 and a 4, set aside in that order, and the other two dice are the cargo."""

from itertools import takewhile
from pathlib import Path

from dicecup.games.dice import Dice, subsets, without
from dicecup.games.play_down.house_rules import FINAL, OPENER, TIES
from dicecup.games.play_down.round import PlayDownRound
from dicecup.games.play_down.score import PlayDownScore
from dicecup.games.referee import GameKind, Referee
from dicecup.games.rules import CLASSIC, HouseRule, Rulebook, Rules
from dicecup.games.turn import Hand, Turn, TurnRules

RULEBOOK = Rulebook(
    "ship-captain-crew",
    house_rules=(TIES._replace(default="again"), FINAL, OPENER, HouseRule.of("cargo", "both", "either")),
    presets={CLASSIC: {}},
)
ABOARD = (6, 5, 4)


class ShipTurn(TurnRules):
    dice = 5
    max_throws = 3

    def __init__(self, rules: Rules) -> None:
        self.cargo_kept = 1 if rules.value("cargo") == "either" else 0
        super().__init__([f"cargo-{cargo}" for cargo in range(2, 13)])

    def hand(self, turn: Turn) -> Hand:
        return f"cargo-{sum(without(turn.dice, ABOARD))}" if _is_manned(turn.dice) else None

    def forbids(self, kept: Dice) -> str | None:
        others = len(kept) - len(_aboard(kept))
        if _is_manned(kept):
            return "keep-no-more-cargo" if others > self.cargo_kept else None
        return "keep-ship-first" if others else None

    def demands(self, turn: Turn, kept: Dice) -> str | None:
        return None if _aboard(turn.dice) in subsets(kept) else "keep-all-aboard"


def _aboard(dice: Dice) -> Dice:
    """The ship; with it the captain; and with both the crew."""
    return tuple(sorted(takewhile(dice.__contains__, ABOARD)))


def _is_manned(dice: Dice) -> bool:
    return len(_aboard(dice)) == len(ABOARD)


def _referee(rules: Rules) -> Referee:
    turn = ShipTurn(rules)
    return Referee(rules, turn, PlayDownRound(rules, turn), PlayDownScore(rules))


KIND = GameKind(RULEBOOK, _referee, Path(__file__).parent / "words", other_names=("654",))
