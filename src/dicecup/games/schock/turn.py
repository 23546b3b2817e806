"""S1 to S3: what three dice count as, what each hand costs, and which dice may be kept."""

from collections.abc import Collection

from dicecup.games.dice import Dice, faces_in, spell, subsets, throws_of, together, without
from dicecup.games.rules import Rules
from dicecup.games.turn import Hand, Turn, TurnRules

AUS, HIGH_221, JULE = "schock-aus", "high-221", "jule"
_SCHOCKS: dict[Dice, str] = {(1, 1, face): f"schock-{face}" for face in range(2, 7)}
_BOCKS: dict[Dice, str] = {(face, face, face): f"bock-{face}" for face in range(2, 7)}
_STREETS: dict[Dice, str] = {(low, low + 1, low + 2): f"street-{low}{low + 1}{low + 2}" for low in range(1, 5)}
_NUMBERS: dict[Dice, str] = {dice: spell(reversed(dice)) for dice in throws_of(3)}
_DICE_OF = {hand: dice for kind in (_SCHOCKS, _BOCKS, _STREETS, _NUMBERS) for dice, hand in kind.items()}
_DICE_OF |= {AUS: (1, 1, 1), HIGH_221: (1, 2, 2), JULE: (1, 2, 4)}


def dice_of(hand: str) -> Dice:
    return _DICE_OF[hand]


def _top_prices(rules: Rules) -> dict[str, int]:
    """The hands above Schock 6 to which the house rules give a price, worst first."""
    said = {
        JULE: "7" if rules.value("jule") == "on" else "",
        HIGH_221: rules.value("high-221"),
        AUS: rules.value("aus"),
    }
    return {hand: int(price) for hand, price in said.items() if price.isdigit()}


def _turned(turn: Turn, kept: Dice) -> int:
    """How many of the ones to be kept are made of sixes."""
    return max(0, kept.count(1) - turn.dice.count(1))


class SchockTurn(TurnRules):
    dice = 3
    max_throws = 3
    prized = 1

    def __init__(self, rules: Rules) -> None:
        self.take_back = rules.value("take-back") == "on"
        self.keep_any = rules.value("keep") == "any"
        self.sixes = rules.value("sixes")
        top = _top_prices(rules)
        self._on_any_throw = _SCHOCKS | {dice_of(hand): hand for hand in (*top, AUS)}
        self._if_thrown_so = {dice: (hand, rules.value("bock")) for dice, hand in _BOCKS.items()}
        self._if_thrown_so |= {dice: (hand, rules.value("street")) for dice, hand in _STREETS.items()}
        prices = self._prices_worst_first(rules.value("bock-over-schock-2") == "on") | top
        super().__init__(list(dict.fromkeys([*prices, AUS])), prices)

    def _prices_worst_first(self, bock_over_schock_2: bool) -> dict[str, int]:
        """Every hand up to Schock 6."""
        numbers = sorted(number for dice, number in _NUMBERS.items() if dice not in self._on_any_throw)
        prices = dict.fromkeys(numbers, 1) | dict.fromkeys(_STREETS.values(), 2)
        if bock_over_schock_2:
            prices["schock-2"] = 2
        return prices | dict.fromkeys(_BOCKS.values(), 3) | {hand: dice[-1] for dice, hand in _SCHOCKS.items()}

    def hand(self, turn: Turn) -> Hand:
        if hand := self._on_any_throw.get(turn.dice):
            return hand
        if turn.dice in self._if_thrown_so:
            hand, counts = self._if_thrown_so[turn.dice]
            if counts == "built" or turn.throws == 1 or (counts == "one-throw" and not turn.kept):
                return hand
        return _NUMBERS[turn.dice]

    def forbids(self, kept: Dice) -> str | None:
        return None if self.keep_any or set(kept) == {1} else "keep-only-ones"

    def too_late(self, turn: Turn, kept: Dice, limit: int) -> str | None:
        if self.sixes == "first-throw" and turn.throws > 1 and _turned(turn, kept):
            return "sixes-first-throw"
        if self.sixes == "per-throw" and _turned(turn, kept) > limit - turn.throws:
            return "sixes-per-throw"
        return None

    def on_offer(self, turn: Turn) -> Collection[Dice]:
        """Of the sixes just thrown, one always goes back in the cup for the others to become ones."""
        offers = subsets(turn.dice)
        fresh_sixes = turn.dice.count(6) - turn.kept.count(6) if self.sixes != "off" else 0
        for turned in range(1, fresh_sixes):
            ordinary = without(turn.dice, (6,) * (turned + 1))
            offers |= {together((1,) * turned, chosen) for chosen in subsets(ordinary)}
        return offers

    def dice_used(self, turn: Turn, kept: Dice) -> Dice:
        turned = _turned(turn, kept)
        return together(kept[turned:], (6,) * (turned + 1)) if turned else kept

    def called(self, text: str, possible: Collection[Hand]) -> str:
        """Dice in any order; where they could be a number as well as a Street or a Bock, they are the number."""
        dice = faces_in(text)
        if dice is None or len(dice) != self.dice:
            return text
        if _NUMBERS[dice] in possible:
            return _NUMBERS[dice]
        return self.hand(Turn(dice, throws=1)) or text

    def feat(self, hand: Hand) -> str | None:
        return AUS if hand == AUS else None
