"""One game in a club's book. `Outcome`, `Play` and `Share` are stored: add fields with defaults at the end."""

import hashlib
import zlib
from collections.abc import Callable, Container, Hashable
from datetime import date
from itertools import pairwise
from typing import Generic, Literal, NamedTuple, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from dicecup.club.facts import OWN, Copy, Fact, Source, Version, merged
from dicecup.club.people import Person
from dicecup.club.settings import Prices

Revision = Literal["corrected", "struck", "restored"]
Who = TypeVar("Who")
Other = TypeVar("Other")


def table_game_id(table: str, number: int, first_ended: float) -> str:
    """The table and its club both work it out. It is hashed, as a table's code would let a reader sit down there."""
    return hashlib.sha256(f"{table} {number} {first_ended:.6f}".encode()).hexdigest()[:20]


def ending_id(at: float, record: str) -> str:
    """What the files of releases up to 1.1.0 know a table's game by, a new one with each ending."""
    return f"{at:.6f}-{zlib.crc32(record.encode()):08x}"


class Share(Struct, frozen=True, array_like=True, gc=False):
    """What a review put down to the dice and to a player's own mistakes, in losses: above zero is worse."""

    luck: float
    mistakes: float


class Play(Struct, omit_defaults=True, gc=False):
    """What is known of a game beyond its outcome. `feats` and `shares` go by seat, and a sheet has only feats.

    `at` is its end at a table. Its `record` is long and seldom wanted, so this has only an entry and a place in it.
    """

    feats: list[dict[str, int]]
    at: float | None = None
    record: tuple[int, int] | None = None
    thrown: bool = False
    shares: list[Share] | None = None
    estimate: bool = False


class Outcome(Struct, Generic[Who], frozen=True, array_like=True, omit_defaults=True, gc=False):
    """Who played on which night, who lost, and who lost the first and the second half, if that is known."""

    night: date
    players: tuple[Who, ...]
    loser: Who
    halves: tuple[Who, ...] = ()
    play: Play | None = None  # A correction has none.

    @property
    def people(self) -> tuple[Who, ...]:
        return self.players

    @property
    def look(self) -> Hashable:
        return self.night, self.loser, frozenset(self.players)

    @property
    def is_sweep(self) -> bool:
        return len(self.halves) > 1 and self.halves[0] == self.halves[1]

    @property
    def is_possible(self) -> bool:
        """Not once two of its players have been merged, which can be done while it is struck."""
        return len({*self.players}) == len(self.players)

    def with_fitting(self, halves: tuple[Who, ...]) -> "Outcome[Who]":
        """With these halves, unless they cannot be this game's: its loser has lost at least one."""
        fits = self.loser in halves and all(person in self.players for person in halves)
        return replace(self, halves=halves if fits else ())

    def renamed(self, name: Callable[[Who], Other]) -> "Outcome[Other]":
        halves = tuple(map(name, self.halves)) if self.halves else ()
        return Outcome(self.night, tuple(map(name, self.players)), name(self.loser), halves, self.play)

    def charges(self, prices: Prices) -> list[tuple[Who, Literal["half", "game"], int]]:
        game: list[tuple[Who, Literal["half", "game"], int]] = (
            [(self.loser, "game", prices.game)] if prices.game else []
        )
        return [*((who, "half", prices.half) for who in self.halves), *game] if prices.half and self.halves else game


class Correction(NamedTuple):
    at: float
    action: Revision
    before: Outcome[Person]
    note: str


class Result(Fact[Outcome[Person]], frozen=True, gc=False):
    @classmethod
    def of(cls, number: int, copies: tuple[Copy[Outcome[Person]], ...], withdrawn: Container[int]) -> Self:
        """Two of its players can be merged while it is struck. It then stays so, whatever is undone."""
        result = super().of(number, copies, withdrawn)
        is_merged = result.now is not result.versions[-1].content
        stays_struck = is_merged and result.state == "counts" and not result.now.is_possible
        return replace(result, state="struck") if stays_struck else result

    @property
    def source(self) -> Source:
        return self.held[0].about.source

    @property
    def game(self) -> str | None:
        return next((copy.about.game for copy in self.held if copy.about.game), None)

    @property
    def own_prices(self) -> Prices | None:
        if len(self.held) == 1 or self.held[0].holder == OWN:
            return self.held[0].about.prices
        return max((copy.about.prices for copy in self.held if copy.about.prices), default=None)

    @property
    def is_native(self) -> bool:
        return self.is_own or any(copy.about.native for copy in self.held)

    @property
    def prices(self) -> Prices | None:
        """What it is charged at. The club's games from before its kitty stay free, whoever sends them back."""
        if (own := self.own_prices) or self.is_native:
            return own
        return max((copy.about.assumed for copy in self.held if copy.about.assumed), default=None)

    @property
    def since_ending(self) -> tuple[Version[Outcome[Person]], ...]:
        """Its versions, less those that a later ending at the table has done away with."""
        for place in range(len(self.versions) - 1, 0, -1):
            if (play := self.versions[place].content.play) and play.at is not None:
                return self.versions[place:]
        return self.versions

    @property
    def revision(self) -> int:
        return len(self.versions) - 1

    @property
    def original(self) -> Outcome[Person]:
        return self.now if len(self.versions) == 1 else merged(self.since_ending[0].content)

    @property
    def play(self) -> Play | None:
        return self.original.play

    @property
    def ended(self) -> float | None:
        return self.play.at if self.play else None

    @property
    def trace(self) -> list[Correction]:
        versions, trace = self.since_ending, []
        for before, after in pairwise(versions):
            counted, counts = before.state == "counts", after.state == "counts"
            action: Revision = "corrected" if counted == counts else "restored" if counts else "struck"
            trace.append(Correction(after.stamp.at, action, merged(before.content), after.note))
        return trace

    @property
    def feats(self) -> dict[Person, dict[str, int]]:
        """The rare hands of those who, after any correction, are still among the players."""
        was = self.original
        by_seat = zip(was.players, was.play.feats, strict=True) if was.play else ()
        return {person: feats for person, feats in by_seat if feats and person in self.now.players}

    @property
    def shares(self) -> dict[Person, Share]:
        """The review, unless a correction has made this another game than the one on record."""
        was, now = self.original, self.now
        if not (was.play and was.play.shares) or was.loser is not now.loser or {*was.players} != {*now.players}:
            return {}
        return dict(zip(was.players, was.play.shares, strict=True))

    @property
    def needs_review(self) -> bool:
        play = self.play
        return bool(play and play.thrown and play.shares is None)
