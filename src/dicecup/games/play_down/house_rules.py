"""The house rules that a game lists to be played down."""

from dicecup.games.rules import HouseRule

TIES = HouseRule.of("ties", "earlier", "again")
FINAL = HouseRule.of("final", "3", "1", "5")
OPENER = HouseRule.of("opener", "after-winner", "hammer")
