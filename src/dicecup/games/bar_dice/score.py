"""The solver's name for the shared score."""

from dicecup.games.play_down.score import Standing as Standing
