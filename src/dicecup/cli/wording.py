"""Rules, moves and chances as the commands word them."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from dicecup.games.catalogue import departures
from dicecup.games.moves import STAND, read_throw
from dicecup.games.rules import Rules
from dicecup.words import say

if TYPE_CHECKING:
    from dicecup.solver import Why

_IN_TOKENS = ("takes-fewer", "others-take", "hands-on")


def table_title(rules: Rules, language: str) -> str:
    """The game, its preset, and the house rules that depart from that."""
    changes = [f"{rule} = {value}" for rule, value in departures(rules).items()]
    table = ", ".join([say(f"preset.{rules.game}.{rules.preset}.name", language), *changes])
    return f"{say(f'game.{rules.game}.name', language)} ({table})"


def move_label(move: str, dice: Sequence[int], language: str) -> str:
    """A move as it is typed, with a word on it where the dice that it keeps must be turned first."""
    throw = read_throw(move)
    turns_dice = throw is not None and not Counter(throw.kept) <= Counter(dice)
    return say("terminal.turning", language, move=move) if turns_dice else move


def points(chance: float, language: str, sign: str = "", places: int = 2) -> str:
    """A chance in hundredths. What rounds to nothing has no minus sign."""
    return f"{100 * chance:{sign}z.{places}f}".replace(".", say("solver.decimal-mark", language))


def percent(chance: float, language: str, places: int = 2) -> str:
    return say("solver.percent", language, number=points(chance, language, places=places))


def reason_text(why: "Why", language: str) -> str:
    """Why the best move is best."""
    facts = why.facts
    if why.code in _IN_TOKENS:
        best, other = (points(each / 100, language, places=1) for each in (facts.best, facts.other))
    else:
        best, other = (percent(each, language, 2 if why.code == "overall" else 1) for each in (facts.best, facts.other))
    reason = say(f"why.{why.code}", language, best=best, other=other, rival=facts.rival)
    if facts.throws is None:
        return reason
    return f"{say('why.throwing' if facts.rival == STAND else 'why.standing', language, count=facts.throws)} {reason}"
