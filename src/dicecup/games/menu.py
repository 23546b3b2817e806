"""The moves of a turn: which are legal, and why another is not."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from dicecup.games.dice import Dice, together
from dicecup.games.moves import LIFT, ROLL, STAND, Lift, Move, Stand, Throw, throw_move
from dicecup.games.round import Cover, RoundRules, Terms
from dicecup.games.turn import Turn, TurnRules


class Menu(NamedTuple):
    """The legal moves, and what each of those that throw means."""

    legal: tuple[str, ...]
    throws: Mapping[str, Throw]


NO_MOVES = Menu((), {})
ONLY_ROLL = Menu((ROLL,), {})
ONLY_LIFT = Menu((LIFT,), {})


def cover_choices(terms: Terms, throw: int) -> tuple[bool, ...]:
    """Whether throw number `throw` is made in the open (False), covered (True), or either."""
    if throw == terms.limit and terms.cover in (Cover.LAST, Cover.ANY_AND_LAST):
        return (True,)
    return (False, True) if terms.cover in (Cover.ANY, Cover.ANY_AND_LAST) else (False,)


class Fall:
    """A turn as a throw leaves it: what it counts as, and what can be done next."""

    __slots__ = ("_menus", "_rules", "_strength", "hand", "is_last", "turn")

    def __init__(self, turn_rules: TurnRules, round_rules: RoundRules, turn: Turn) -> None:
        self.turn = turn
        self.hand = turn_rules.hand(turn) if turn.dice and not turn.covered else None
        self.is_last = turn.covered or turn.throws == turn_rules.longest(turn)
        self._strength = round_rules.strength(self.hand, turn.throws) if turn.throws else -1
        self._rules = turn_rules
        self._menus: dict[tuple[bool, int, Cover], Menu] = {}

    def menu(self, terms: Terms) -> Menu:
        limit, stand_from, cover = terms
        may_stand = self._strength >= stand_from
        if (menu := self._menus.get(key := (may_stand, limit, cover))) is None:
            covers = cover_choices(terms, self.turn.throws + 1)
            menu = self._menus[key] = _menu_of_keeps(self._rules.keeps(self.turn, limit), may_stand, covers)
        return menu


# There are only a few thousand ways for a throw to fall, and looking one up is much quicker than scoring it.
@lru_cache(maxsize=16384)
def fall_of(
    turn_rules: TurnRules, round_rules: RoundRules, kept: Dice, thrown: Dice, throws: int, covered: bool
) -> Fall:
    return Fall(turn_rules, round_rules, Turn(together(kept, thrown), kept, throws, covered))


def menu_for(turn_rules: TurnRules, round_rules: RoundRules, turn: Turn, terms: Terms) -> Menu:
    return Fall(turn_rules, round_rules, turn).menu(terms)


# Many positions have the same choices; sharing their menus keeps the cache above small.
@lru_cache(maxsize=4096)
def _menu_of_keeps(keeps: tuple[Dice, ...], may_stand: bool, covers: tuple[bool, ...]) -> Menu:
    throws = {throw_move(kept, covered): Throw(kept, covered) for kept in keeps for covered in covers}
    return Menu((STAND, *throws) if may_stand else tuple(throws), throws)


def why_not(move: Move | None, rules: TurnRules, turn: Turn, terms: Terms) -> str:
    """The error code for a move of a turn that is not on its menu."""
    if isinstance(move, Stand):
        return "may-not-stand" if turn.throws else "throw-first"
    if isinstance(move, Lift):
        return "nothing-to-lift"
    if not isinstance(move, Throw):
        return "unknown-move"
    if move.kept and not turn.throws:
        return "throw-first"
    if refusal := rules.why_not_keep(turn, move.kept, terms.limit):
        return refusal
    if move.covered not in cover_choices(terms, turn.throws + 1):
        return "may-not-cover" if move.covered else "must-cover"
    return "unknown-move"
