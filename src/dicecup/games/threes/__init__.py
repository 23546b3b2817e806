"""Threes: five dice; a 3 counts as nothing, and the lowest total is safe."""

from pathlib import Path

from dicecup.games import play_down
from dicecup.games.play_down.house_rules import FINAL, OPENER, TIES
from dicecup.games.play_down.score import PlayDownScore
from dicecup.games.referee import GameKind, Referee
from dicecup.games.rules import CLASSIC, HouseRule, Rulebook, Rules
from dicecup.games.threes.notation import ThreesNotation
from dicecup.games.threes.round import ThreesRound
from dicecup.games.threes.turn import ThreesTurn

RULEBOOK = Rulebook(
    "threes",
    house_rules=(HouseRule.of("moon", "on", "off"), TIES._replace(default="again"), FINAL, OPENER),
    presets={CLASSIC: {}},
)


def _referee(rules: Rules) -> Referee:
    turn = ThreesTurn(rules)
    return Referee(rules, turn, ThreesRound(rules, turn), PlayDownScore(rules), ThreesNotation())


KIND = GameKind(RULEBOOK, _referee, Path(__file__).parent, other_names=("3s", "dreier"), family_words=play_down.WORDS)
