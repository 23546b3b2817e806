"""A tournament as an immutable value. All but `Tournament` are stored: add fields with defaults, and rename none.

A `player` is an index into the tournament's players, and a `place` one into a table's.
"""

from typing import Annotated

from msgspec import Meta, Struct

from dicecup.table.fixture import Goal, Losers, Stage
from dicecup.table.settings import Settings

_Penalty = Annotated[int, Meta(ge=0, le=100)]


class Penalties(Struct, frozen=True, forbid_unknown_fields=True):
    """The points for a lost half and for a lost game."""

    half: _Penalty = 1
    game: _Penalty = 1


class Schedule(Struct, frozen=True):
    """`games` are a table's in one round, and `minutes` a round's on the clock. `cut` players go on, with `lives`.

    With no `rounds`, everyone is in the knock-out, whatever the cut. `advance` players go on from each of its tables
    but the last; if that is null, as many as fit one table together.
    """

    table_size: int
    rounds: int
    games: int
    cut: int
    lives: int
    minutes: int
    points: Penalties
    advance: int | None = None


class Player(Struct, frozen=True, omit_defaults=True):
    name: str
    left_after: int | None = None  # how many rounds had been drawn when they dropped out
    left_version: int = 0

    @property
    def has_left(self) -> bool:
        return self.left_after is not None


class Score(Struct, frozen=True, omit_defaults=True):
    """One game on a table's card, in places. One that was played at the table has its `number` and who was `dealt`."""

    slot: int
    loser: int
    halves: tuple[int, ...] = ()
    feats: tuple[int, ...] = ()  # a place for each
    number: int | None = None
    dealt: tuple[int, ...] = ()
    struck: bool = False
    written: bool = False  # by the organiser


class Heat(Struct, frozen=True, omit_defaults=True):
    """One table in one round."""

    players: tuple[int, ...]
    goal: Goal
    code: str = ""
    scores: tuple[Score, ...] = ()
    missed: dict[int, int] = {}  # the places that dropped out while it played, and how many games it had by then
    absent: frozenset[int] = frozenset()  # the places that dropped out during its round, and did not come back in it
    vacant: tuple[int, ...] = ()  # the slots that were emptied, until another one is filled

    @property
    def counted(self) -> list[Score]:
        return sorted((score for score in self.scores if not score.struck), key=lambda score: score.slot)

    @property
    def losers(self) -> Losers:
        return {score.slot: score.loser for score in self.scores if not score.struck}

    @property
    def out(self) -> set[int]:
        """The players who have lost their last life here."""
        return {self.players[place] for place in self.goal.out(self.losers)}

    @property
    def next_slot(self) -> int:
        """A game that is entered after a strike takes the struck one's place."""
        return self.vacant[0] if self.vacant and self.goal.lives else self.goal.next_slot(self.losers)

    def had_left(self, place: int, slot: int) -> bool:
        """Whether they had dropped out before that game was dealt."""
        if place not in self.absent or place not in self.missed:
            return False
        score = self.score_in(slot)
        return sum(each < slot for each in self.losers) >= self.missed[place] and not (score and place in score.dealt)

    def score_in(self, slot: int) -> Score | None:
        return next((score for score in self.counted if score.slot == slot), None)


class Round(Struct, frozen=True, omit_defaults=True):
    stage: Stage
    heats: tuple[Heat, ...]
    drawn_at: float
    ends_at: float | None = None  # on the clock, which ends nothing by itself
    ended: bool = False  # by the organiser, or by the next draw
    charges_the_idle: bool = False  # a table with no game has missed it; not so in the rounds that 1.1.0 drew

    @property
    def players(self) -> set[int]:
        return {player for heat in self.heats for player in heat.players}

    def is_done(self, heat: Heat) -> bool:
        return self.ended or heat.goal.is_reached(heat.losers) or len(heat.players) - len(heat.absent) < 2

    @property
    def missed_by(self) -> set[int]:
        """Of those who were drawn: whoever left in the middle, and all at a table that finished no game."""
        idle = (heat for heat in self.heats if self.charges_the_idle and self.is_done(heat) and not heat.losers)
        left = {heat.players[place] for heat in self.heats for place in heat.missed}
        return left.union(*(heat.players for heat in idle))

    @property
    def playing(self) -> list[int]:
        """The numbers of the tables that have games to play."""
        return [number for number, heat in enumerate(self.heats, 1) if not self.is_done(heat)]


class Trace(Struct, frozen=True, omit_defaults=True):
    """A correction. `better` and `worse` are those whose fate at the cut it changes, or would have."""

    at: float
    round: int
    table: int
    slot: int
    before: Score | None
    after: Score | None
    late: bool = False  # after the next draw
    better: tuple[int, ...] = ()
    worse: tuple[int, ...] = ()
    settled: bool = False  # after those who went on from its round were drawn


class Link(Struct, frozen=True):
    key: str  # hashed, as is the next
    look_key: str


class Tournament(Struct, frozen=True):
    name: str
    schedule: Schedule
    settings: Settings  # of every table
    seed: str
    links: tuple[Link, ...]
    players: tuple[Player, ...]
    rounds: tuple[Round, ...] = ()
    traces: tuple[Trace, ...] = ()
    version: int = 1
    taken_back: tuple[Round, ...] = ()
    table_secret: str = ""  # what the tables' keys follow from while there are several organisers' keys
    cut_off: frozenset[str] = frozenset()  # the codes that were known to links which have been ended

    def rounds_of(self, stage: Stage) -> list[Round]:
        return [each for each in self.rounds if each.stage == stage]

    @property
    def tables(self) -> list[tuple[int, int, Heat]]:
        """All that were ever drawn, each after its round's number (0 if that was taken back) and its own."""
        rounds = [*enumerate(self.rounds, 1), *((0, each) for each in self.taken_back)]
        return [(number, table, heat) for number, each in rounds for table, heat in enumerate(each.heats, 1)]

    def is_settled(self, round_: int) -> bool:
        """Whether those who go on from this round have been drawn."""
        return any(later.stage == "knock-out" for later in self.rounds[round_:])

    @property
    def present(self) -> list[int]:
        return [player for player, each in enumerate(self.players) if not each.has_left]

    @property
    def playing(self) -> list[int]:
        return self.rounds[-1].playing if self.rounds else []

    def seat_of(self, player: int) -> tuple[int, Heat, int] | None:
        """Their table's number, that table and their place at it, in the present round while that is open."""
        for number, heat in enumerate(self.rounds[-1].heats if self.rounds and not self.rounds[-1].ended else (), 1):
            if player in heat.players:
                return number, heat, heat.players.index(player)
        return None

    @property
    def rounds_to_draw(self) -> int:
        """Before the cut."""
        return self.schedule.rounds - len(self.rounds_of("qualifying"))

    @property
    def can_arrive(self) -> bool:
        """Whether the next draw is for everyone who is there."""
        return self.rounds_to_draw > 0 or not self.rounds

    def can_come_back(self, player: int) -> bool:
        """After dropping out: while newcomers can still arrive, or if they have missed no draw."""
        left = self.players[player]
        return left.has_left and (self.can_arrive or left.left_after == len(self.rounds))
