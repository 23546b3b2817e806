"""A game's three layers and its notation, set up for the rules in force."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from dicecup.games.notation import Notation
from dicecup.games.round import RoundRules
from dicecup.games.rules import Rulebook, Rules
from dicecup.games.score import ScoreRules
from dicecup.games.turn import TurnRules


@dataclass(frozen=True, slots=True)
class Referee:
    rules: Rules
    turn: TurnRules = field(compare=False, repr=False)
    round: RoundRules = field(compare=False, repr=False)
    score: ScoreRules[Any] = field(compare=False, repr=False)
    notation: Notation = field(compare=False, repr=False, default_factory=Notation)


class Figure(NamedTuple):
    """What the first kept die of a face stands for. Its words are `figure.<name>`."""

    face: int
    name: str
    path: str  # its picture: the strokes of an SVG path, 24 by 24


class GameKind(NamedTuple):
    """What a game's folder gives to the catalogue."""

    rulebook: Rulebook
    referee: Callable[[Rules], Referee]
    folder: Path  # holds guide.json, and words/LANGUAGE/TOPIC.toml, whose texts join the shared ones of that topic
    other_names: tuple[str, ...] = ()  # what else it is typed as: lower case, without spaces, commas or hyphens
    family_words: Path | None = None  # texts that it shares with games of its kind; in their keys, GAME is its name
    figures: tuple[Figure, ...] = ()

    @property
    def words(self) -> Path:
        return self.folder / "words"

    @property
    def guide(self) -> Path:
        """Which sentences and pictures its rule card and its lesson have, under which house rules."""
        return self.folder / "guide.json"
