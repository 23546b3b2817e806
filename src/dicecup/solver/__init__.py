"""Chances of losing, advice, reviews and bots. NumPy is imported only when something is solved."""

from dicecup.solver.advice import is_solved, odds, solve
from dicecup.solver.bots import BOTS, Bot
from dicecup.solver.catalogue import has_solver
from dicecup.solver.game_review import review
from dicecup.solver.habits import costliest_habits
from dicecup.solver.opening_card import best_openings
from dicecup.solver.results import Habit, Mistake, MoveOdds, Odds, Openings, Point, Review, Split, Why

__all__ = [
    "BOTS",
    "Bot",
    "Habit",
    "Mistake",
    "MoveOdds",
    "Odds",
    "Openings",
    "Point",
    "Review",
    "Split",
    "Why",
    "best_openings",
    "costliest_habits",
    "has_solver",
    "is_solved",
    "odds",
    "review",
    "solve",
]
