"""Win a round and you are safe: B6 to B9, for every game that is played down to a buyer in that way."""

from pathlib import Path

WORDS = Path(__file__).parent / "words"
