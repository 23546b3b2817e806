"""Schock: three dice and a stack of tokens; end up with all of them and you lose."""

from pathlib import Path

from dicecup.games.referee import GameKind, Referee
from dicecup.games.rules import Rules
from dicecup.games.schock.house_rules import RULEBOOK
from dicecup.games.schock.notation import SchockNotation
from dicecup.games.schock.round import SchockRound
from dicecup.games.schock.score import SchockScore
from dicecup.games.schock.turn import SchockTurn


def _referee(rules: Rules) -> Referee:
    turn = SchockTurn(rules)
    return Referee(rules, turn, SchockRound(rules, turn), SchockScore(rules, turn), SchockNotation())


KIND = GameKind(RULEBOOK, _referee, Path(__file__).parent, other_names=("schocken",))
