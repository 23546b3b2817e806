"""One game in a club's book, with the trace of its corrections."""

from datetime import date
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from dicecup.club.events import Share
from dicecup.club.people import Person

Source = Literal["table", "entered", "imported"]


class Outcome(Struct, frozen=True, gc=False):
    """Who played on which night, and who lost."""

    night: date
    players: tuple[Person, ...]
    loser: Person

    def merged(self, person: Person, into: Person) -> "Outcome":
        if person not in self.players:
            return self
        players = tuple(into if player is person else player for player in self.players)
        return replace(self, players=players, loser=into if self.loser is person else self.loser)


class Correction(Struct, frozen=True, gc=False):
    at: float
    action: Literal["corrected", "struck", "restored"]
    before: Outcome
    note: str


class TableGame(Struct, gc=False):
    """What a table knows of a game beyond its outcome. `feats` and `shares` go by seat."""

    table: str | None  # its code, until it is deleted
    number: int
    entry: int
    at: float
    thrown: bool
    feats: list[dict[str, int]]
    shares: list[Share] | None = None
    estimate: bool = False


class Result(Struct, gc=False):
    id: int
    outcome: Outcome
    game: str | None
    source: Source
    played: TableGame | None = None
    struck: bool = False
    trace: tuple[Correction, ...] = ()

    @property
    def original(self) -> Outcome:
        return self.trace[0].before if self.trace else self.outcome

    @property
    def feats(self) -> dict[Person, dict[str, int]]:
        """The rare hands of those who, after any correction, are still among the players."""
        by_seat = zip(self.original.players, self.played.feats, strict=True) if self.played else ()
        return {person: feats for person, feats in by_seat if feats and person in self.outcome.players}

    @property
    def shares(self) -> dict[Person, Share]:
        """The review, unless a correction has made this another game than the one on record."""
        was, now = self.original, self.outcome
        if not (self.played and self.played.shares) or was.loser is not now.loser or {*was.players} != {*now.players}:
            return {}
        return dict(zip(was.players, self.played.shares, strict=True))

    def merge(self, person: Person, into: Person) -> None:
        self.outcome = self.outcome.merged(person, into)
        if self.trace:
            self.trace = tuple(replace(step, before=step.before.merged(person, into)) for step in self.trace)
