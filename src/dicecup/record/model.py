"""What a record holds."""

from dataclasses import dataclass, field

from dicecup.games.checks import require
from dicecup.games.game import Game


@dataclass(frozen=True, slots=True)
class Proof:
    """What fair dice were made from, in lower-case hex. The seed is known once the game has ended."""

    commitment: str
    randomness: tuple[str, ...] = ()
    seed: str | None = None


@dataclass(frozen=True, slots=True)
class Record:
    """One game. If it was read from a text, `line` is where it began and `step_lines` has the line of each step."""

    game: Game
    abandoned: bool = False
    proof: Proof | None = None
    line: int = field(default=0, compare=False)
    step_lines: tuple[int, ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        require(self.game, Game, "game")
        if self.proof is not None:
            require(self.proof, Proof, "proof")
