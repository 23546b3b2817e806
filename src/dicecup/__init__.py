"""Bar Dice, Schock and other dice games that decide who buys the round: a referee, odds and the tab.

The names here are the library; docs/library.md describes them. The modules beneath are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from dicecup.errors import DicecupError, IllegalMove
from dicecup.games.dice import Cup
from dicecup.games.game import Game, new_game

if TYPE_CHECKING:
    from dicecup.record import Record, read_record, read_records, verdict, write_record
    from dicecup.solver import BOTS, Odds, Review, odds, review
    from dicecup.words import explain

__all__ = [
    "BOTS",
    "Cup",
    "DicecupError",
    "Game",
    "IllegalMove",
    "Odds",
    "Record",
    "Review",
    "explain",
    "new_game",
    "odds",
    "read_record",
    "read_records",
    "review",
    "verdict",
    "write_record",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """Imported on first use, so that a command starts quickly and the rules stand alone."""
        for package in ("record", "words", "solver") if name in __all__ else ():
            if hasattr(module := import_module(f"dicecup.{package}"), name):
                globals()[name] = getattr(module, name)
                return globals()[name]
        raise AttributeError(f"module 'dicecup' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
