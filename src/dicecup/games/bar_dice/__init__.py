"""Bar Dice: five dice; win a round and you are safe."""

from dicecup.games.bar_dice.house_rules import RULEBOOK
from dicecup.games.bar_dice.round import BarDiceRound
from dicecup.games.bar_dice.score import BarDiceScore
from dicecup.games.bar_dice.turn import BarDiceTurn
from dicecup.games.referee import GameKind, Referee
from dicecup.games.rules import Rules


def _referee(rules: Rules) -> Referee:
    turn = BarDiceTurn(rules)
    return Referee(rules, turn, BarDiceRound(rules, turn), BarDiceScore(rules))


KIND = GameKind(RULEBOOK, _referee)
