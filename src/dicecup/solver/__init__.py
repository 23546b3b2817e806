"""Chances of losing, advice, reviews and bots. NumPy is imported only when something is solved."""

from dicecup.solver.advice import is_solved, odds, solve
from dicecup.solver.bots import BOTS, Bot
from dicecup.solver.catalogue import has_solver
from dicecup.solver.game_review import review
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
    "has_solver",
    "is_solved",
    "odds",
    "review",
    "solve",
]
