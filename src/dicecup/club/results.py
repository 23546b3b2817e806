"""One game in a club's book, with the trace of its corrections."""

import zlib
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from dicecup.club.deeds import Deed
from dicecup.club.events import Prices, Revision, Share, Source
from dicecup.club.people import Person


def table_uid(at: float, record: str) -> str:
    """A table's game is known by the moment of its end and by its record, which every export of it has."""
    return f"{at:.6f}-{zlib.crc32(record.encode()):08x}"


class Outcome(Struct, frozen=True, gc=False):
    """Who played on which night, who lost, and who lost the first and the second half, if that is known."""

    night: date
    players: tuple[Person, ...]
    loser: Person
    halves: tuple[Person, ...] = ()

    @property
    def is_sweep(self) -> bool:
        return len(self.halves) > 1 and self.halves[0] is self.halves[1]

    def with_fitting(self, halves: tuple[Person, ...]) -> "Outcome":
        """With these halves, unless they cannot be this game's: its loser has lost at least one."""
        fits = self.loser in halves and all(person in self.players for person in halves)
        return replace(self, halves=halves if fits else ())

    def merged(self, person: Person, into: Person) -> "Outcome":
        if person not in self.players:
            return self
        players = tuple(into if player is person else player for player in self.players)
        halves = tuple(into if player is person else player for player in self.halves)
        return Outcome(self.night, players, into if self.loser is person else self.loser, halves)

    def unmerged(self, was: "Outcome", person: Person) -> "Outcome":
        """With `person` in the places that they had in `was`, which is this outcome before they were merged."""
        players = tuple(person if old is person else new for old, new in zip(was.players, self.players, strict=True))
        # The halves may have been read from the record since.
        stand_ins = {new for old, new in zip(was.players, self.players, strict=True) if old is person} - {*players}
        had = was.halves or (None,) * len(self.halves)
        halves = [
            person if old is person or new in stand_ins else new for old, new in zip(had, self.halves, strict=True)
        ]
        return Outcome(self.night, players, person if was.loser is person else self.loser, tuple(halves))


class Correction(Struct, frozen=True, gc=False):
    at: float
    action: Revision
    before: Outcome
    note: str


class TableGame(Struct, gc=False):
    """What a table knows of a game beyond its outcome. `feats` and `shares` go by seat.

    Its record stays in the log, in that `entry`. A game that was carried over has its place there as its `number`.
    """

    table: str | None  # its code, until it is deleted
    number: int
    entry: int
    at: float
    thrown: bool | None  # None until its record is read
    recorded: bool
    feats: list[dict[str, int]]
    shares: list[Share] | None = None
    estimate: bool = False


class Result(Struct, gc=False):
    """`uid` goes with the game from club to club. One that is `anonymous` came with none, as a sheet's row does."""

    id: int
    outcome: Outcome
    game: str | None
    source: Source
    played: TableGame | None = None
    struck: bool = False
    trace: tuple[Correction, ...] = ()
    uid: str | None = None
    anonymous: bool = False
    prices: Prices | None = None
    deeds: tuple[Deed, ...] = ()

    @property
    def versions(self) -> tuple[Outcome, ...]:
        """As it was at first, and after each correction."""
        return (*(step.before for step in self.trace), self.outcome)

    def rewrite(self, versions: list[Outcome]) -> None:
        *earlier, self.outcome = versions
        self.trace = tuple(replace(step, before=was) for step, was in zip(self.trace, earlier, strict=True))

    def involves(self, person: Person) -> bool:
        return person in self.outcome.players or any(person in step.before.players for step in self.trace)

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
