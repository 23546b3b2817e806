"""Two games that the product does not have, to show that a game needs only its folder and its place in the catalogue.

They differ from Bar Dice and Schock wherever a game can: forced keeps, five throws, turns that end early by themselves,
calls without throws, figures of two digits, and less being better.
"""

from contextlib import contextmanager
from unittest.mock import patch

from dicecup import words
from dicecup.games.catalogue import KINDS, RULEBOOKS
from tests.support.trial_games import ship_captain_crew, threes

TRIAL_GAMES = {kind.rulebook.game: kind for kind in (ship_captain_crew.KIND, threes.KIND)}


@contextmanager
def listed():
    """The catalogue with these games in it."""
    rulebooks = {name: kind.rulebook for name, kind in TRIAL_GAMES.items()}
    with patch.dict(KINDS, TRIAL_GAMES), patch.dict(RULEBOOKS, rulebooks):
        _forget_words()
        try:
            yield
        finally:
            _forget_words()


def _forget_words():
    words.texts.cache_clear()
    words.topic_texts.cache_clear()
