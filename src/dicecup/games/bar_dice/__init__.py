"""Bar Dice: five dice; win a round and you are safe."""

from pathlib import Path

from dicecup.games import play_down
from dicecup.games.bar_dice.house_rules import RULEBOOK
from dicecup.games.bar_dice.notation import BarDiceNotation
from dicecup.games.bar_dice.round import BarDiceRound
from dicecup.games.bar_dice.turn import BarDiceTurn
from dicecup.games.play_down.score import PlayDownScore
from dicecup.games.referee import GameKind, Referee
from dicecup.games.rules import Rules


def _referee(rules: Rules) -> Referee:
    turn = BarDiceTurn(rules)
    return Referee(rules, turn, BarDiceRound(rules, turn), PlayDownScore(rules), BarDiceNotation(rules))


KIND = GameKind(RULEBOOK, _referee, Path(__file__).parent, family_words=play_down.WORDS)
