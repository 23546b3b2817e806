"""The solver of every game in which a round's winner is safe: backward induction over turn, round and game."""
