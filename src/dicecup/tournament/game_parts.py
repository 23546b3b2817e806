"""What a game has besides its loser, under a tournament's rules."""

from dicecup.games.game import start_game
from dicecup.games.tally import Entry, TalliedGame
from dicecup.table.settings import Settings


def has_halves(settings: Settings) -> bool:
    return _blank_game(settings).after(Entry("lost", 0)).loser is None


def feat_of(settings: Settings) -> str | None:
    return _blank_game(settings).feat


def _blank_game(settings: Settings) -> TalliedGame:
    """Of two players, which is enough to ask the rules."""
    return TalliedGame.start(start_game(settings.in_force, ["A", "B"]).referee, 2)
