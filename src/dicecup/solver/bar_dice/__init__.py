"""Bar Dice, solved exactly by backward induction over the turn, the round and the game."""
