"""A game of which only the results are known: who lost each part of it, and who threw a feat."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from dicecup.games.referee import Referee


class Entry(NamedTuple):
    move: Literal["lost", "feat"]
    seat: int


@dataclass(frozen=True, slots=True)
class TalliedGame:
    """The referee's score layer says what a loss comes to, so a tally ends exactly when a played game would."""

    referee: Referee
    players: int
    score: Any
    entries: tuple[Entry, ...] = ()
    loser: int | None = None

    @classmethod
    def start(cls, referee: Referee, players: int) -> "TalliedGame":
        return cls(referee, players, referee.score.start(players))

    @property
    def playing(self) -> tuple[int, ...]:
        """The seats that can lose the part under way."""
        return self.referee.score.playing(self.score) if self.loser is None else ()

    @property
    def feat(self) -> str | None:
        """What a `feat` entry counts as: that of the best hand which is one."""
        turn = self.referee.turn
        return next(filter(None, map(turn.feat, reversed(turn.hands))), None)

    def after(self, entry: Entry) -> "TalliedGame":
        entries = (*self.entries, entry)
        if entry.move == "feat":
            return replace(self, entries=entries)
        if entry.seat not in self.playing:
            raise ValueError("a loss for a seat that is safe")
        settlement = self.referee.score.lose_outright(self.score, entry.seat)
        return replace(self, score=settlement.onward, entries=entries, loser=settlement.buyer)

    def undo(self) -> "TalliedGame":
        game = self.start(self.referee, self.players)
        for entry in self.entries[:-1]:
            game = game.after(entry)
        return game
