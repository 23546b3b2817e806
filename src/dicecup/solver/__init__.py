"""Chances of losing, advice, reviews and bots. NumPy and Numba are imported only when something is solved."""

from dicecup.solver.advice import is_solved, odds, solve
from dicecup.solver.bots import BOTS, Bot
from dicecup.solver.hindsight import review
from dicecup.solver.results import Mistake, MoveOdds, Odds, Point, Review, Split

__all__ = [
    "BOTS",
    "Bot",
    "Mistake",
    "MoveOdds",
    "Odds",
    "Point",
    "Review",
    "Split",
    "is_solved",
    "odds",
    "review",
    "solve",
]
