"""S1 to S3: what three dice count as, what each hand costs, and which dice may be kept."""

from collections.abc import Collection

from dicecup.games.dice import Dice, faces_in, spell, subsets, throws_of, together, without
from dicecup.games.rules import Rules
from dicecup.games.turn import Hand, Turn, TurnRules

AUS, JULE = "schock-aus", "jule"
_JULE_DICE: Dice = (1, 2, 4)
_SCHOCKS: dict[Dice, str] = {(1, 1, face): f"schock-{face}" for face in range(2, 7)}
_BOCKS: dict[Dice, str] = {(face, face, face): f"bock-{face}" for face in range(2, 7)}
_STREETS: dict[Dice, str] = {(low, low + 1, low + 2): f"street-{low}{low + 1}{low + 2}" for low in range(1, 5)}
_NUMBERS: dict[Dice, str] = {dice: spell(reversed(dice)) for dice in throws_of(3)}
_DICE_OF = {hand: dice for kind in (_SCHOCKS, _BOCKS, _STREETS, _NUMBERS) for dice, hand in kind.items()}
_DICE_OF |= {AUS: (1, 1, 1), JULE: _JULE_DICE}


def dice_of(hand: str) -> Dice:
    return _DICE_OF[hand]


class SchockTurn(TurnRules):
    dice = 3
    max_throws = 3
    prized = 1

    def __init__(self, rules: Rules) -> None:
        self.take_back = rules.value("take-back") == "on"
        self.keep_any = rules.value("keep") == "any"
        self.sixes = rules.value("sixes") == "on"
        self._on_any_throw = {(1, 1, 1): AUS} | _SCHOCKS | ({_JULE_DICE: JULE} if rules.value("jule") == "on" else {})
        self._if_thrown_so = {dice: (hand, rules.value("bock")) for dice, hand in _BOCKS.items()}
        self._if_thrown_so |= {dice: (hand, rules.value("street")) for dice, hand in _STREETS.items()}
        prices = self._prices_worst_first(rules.value("bock-over-schock-2") == "on")
        super().__init__([*prices, AUS], prices)

    def _prices_worst_first(self, bock_over_schock_2: bool) -> dict[str, int]:
        """Every hand but Schock aus, which has no price."""
        numbers = sorted(number for dice, number in _NUMBERS.items() if dice not in self._on_any_throw)
        prices = dict.fromkeys(numbers, 1) | dict.fromkeys(_STREETS.values(), 2)
        if bock_over_schock_2:
            prices["schock-2"] = 2
        prices |= dict.fromkeys(_BOCKS.values(), 3) | {hand: dice[-1] for dice, hand in _SCHOCKS.items()}
        if _JULE_DICE in self._on_any_throw:
            prices[JULE] = 7
        return prices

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

    def on_offer(self, turn: Turn) -> Collection[Dice]:
        """Of the sixes just thrown, one always goes back in the cup for the others to become ones."""
        offers = subsets(turn.dice)
        fresh_sixes = turn.dice.count(6) - turn.kept.count(6) if self.sixes else 0
        for turned in range(1, fresh_sixes):
            ordinary = without(turn.dice, (6,) * (turned + 1))
            offers |= {together((1,) * turned, chosen) for chosen in subsets(ordinary)}
        return offers

    def dice_used(self, turn: Turn, kept: Dice) -> Dice:
        turned = kept.count(1) - turn.dice.count(1)
        return together(kept[turned:], (6,) * (turned + 1)) if turned > 0 else kept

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
