"""The entries in which releases up to 1.1.0 stored imports. They are read, and no longer written."""

from datetime import date

from msgspec import Struct, field
from msgspec.structs import replace

from dicecup.club import events
from dicecup.club.bookings import BookingKind, Closing, Note, NoteKind
from dicecup.club.club import Club, SetUp
from dicecup.club.facts import ROW, UNDATED, About, Copy, Source, Stamp, State, Version
from dicecup.club.history import Import
from dicecup.club.log import fold_games, fold_history, fold_kitty
from dicecup.club.results import Outcome, Play, Revision, Share, Who
from dicecup.club.settings import Prices, Settings


class _GameRow(Struct, frozen=True, array_like=True, gc=False):
    """Its people are places in `Imported.names`."""

    night: date
    players: tuple[int, ...]
    loser: int
    game: str | None
    halves: tuple[int, ...] = ()


class _SumRow(Struct, frozen=True, array_like=True, gc=False):
    night: date
    person: int
    kind: BookingKind
    cents: int
    reason: str = ""


class Continued(Struct, frozen=True, kw_only=True):
    """More rows of the latest sheet."""

    games: list[_GameRow] = []
    bookings: list[_SumRow] = []


class Imported(Continued, frozen=True, kw_only=True):
    """A sheet."""

    digest: str
    names: list[str]
    regulars: list[str]
    at: float | None = None
    file: str = ""
    former_names: dict[str, str] = {}


class _Step(Struct, frozen=True):
    at: float
    action: Revision
    before: "_Named"
    note: str


class _Named(Struct, frozen=True):
    night: date
    players: tuple[str, ...]
    loser: str
    halves: tuple[str, ...]


class _Play(Struct, frozen=True):
    """`thrown` is None if the record had not been read yet."""

    at: float
    record: str
    thrown: bool | None
    feats: list[dict[str, int]]
    shares: list[Share] | None
    estimate: bool


class _Game(Struct, frozen=True):
    uid: str | None
    anonymous: bool
    outcome: _Named
    game: str | None
    source: Source
    struck: bool
    trace: list[_Step]
    prices: Prices | None
    played: _Play | None


class _Booking(Struct, frozen=True):
    night: date
    name: str
    kind: NoteKind
    cents: int
    reason: str = ""
    uid: str | None = None
    anonymous: bool = True
    at: float | None = None
    struck: bool = False
    changed: float | None = None


class Carried(Struct, frozen=True, kw_only=True):
    """More games and bookings of the latest export."""

    games: list[_Game] = []
    bookings: list[_Booking] = []


class Restored(Carried, frozen=True, kw_only=True):
    """Another club's export."""

    at: float
    file: str
    settings: Settings | None
    currency: str | None
    names: list[str]
    regulars: list[str]
    former_names: dict[str, str]
    closed: dict[date, int]


class Revised(Struct, frozen=True):
    corrections: list[events.Corrected]
    strikes: list[events.BookingStruck]


class Undone(Struct, frozen=True):
    at: float
    number: int = field(name="deed")


OlderImport = Imported | Continued | Restored | Carried | Revised | Undone


def apply(club: Club, event: OlderImport) -> None:
    if isinstance(event, Imported | Restored):
        _begin(club, event)
    if isinstance(event, Continued | Carried):
        (_take_rows if isinstance(event, Continued) else _take_facts)(club, event)  # type: ignore[arg-type]
        done = club.history[-1]
        games, bookings = done.games + len(event.games), done.bookings + len(event.bookings)
        club.history[-1] = replace(done, games=games, bookings=bookings)
    elif isinstance(event, Revised):
        for correction in event.corrections:
            fold_games.correct(club, correction)
        for strike in event.strikes:
            fold_kitty.strike(club, strike)
    else:
        _undo(club, event)


def stamps_of(first: Stamp, times: list[float]) -> tuple[Stamp, ...]:
    """Those that the versions got in the club that an older release exported them from."""
    stamps = [first]
    for at in times:
        stamps.append(stamps[-1].next(at))
    return tuple(stamps)


def states_of(struck: bool, actions: list[Revision]) -> list[State]:
    """Of each version, from how the last stands and what each correction did."""
    flags = [struck]
    for action in reversed(actions):
        flags.append(flags[-1] ^ (action != "corrected"))
    return ["struck" if flag else "counts" for flag in reversed(flags)]


def first_stamp(at: float | None, source: Source) -> Stamp:
    return Stamp(at) if at else ROW if source == "imported" else UNDATED


def _begin(club: Club, event: Imported | Restored) -> None:
    number = club.older_history = len(club.history) + 1
    digest, is_sheet = (event.digest, True) if isinstance(event, Imported) else ("", False)
    fold_history.begin(club, Import(number, "import", event.at, event.file, digest=digest, sheet=is_sheet), event.names)
    for person in map(club.people.meet, event.regulars):
        if person not in club.regulars:
            club.regulars.say(person, club.usual_since(club.latest, True), True, number)
    fold_history.alias(club, event.former_names)
    if isinstance(event, Restored):
        if event.settings:
            club.set_up(SetUp(event.at, event.settings, number))
        club.currency = event.currency or club.currency
        for night, cents in event.closed.items():
            fold_kitty.put_closing(club, Closing(night, cents, listed=True), 0, holder=number)


def _take_rows(club: Club, event: Continued) -> None:
    done = club.history[-1]
    person = done.people.__getitem__
    for row in event.games:
        outcome = Outcome(row.night, row.players, row.loser, row.halves).renamed(person)
        game = Copy((Version(ROW, outcome),), About("imported", row.game), anonymous=True, holder=done.id)
        fold_history.hold(club, club.results, game)
    for line in event.bookings:
        note = Note(line.night, (person(line.person),), line.kind, line.cents, line.reason)
        booking = Copy((Version(ROW, note),), About("imported"), anonymous=True, holder=done.id)
        fold_history.hold(club, club.bookings, booking)


def _take_facts(club: Club, event: Carried) -> None:
    holder, meet = len(club.history), club.people.meet
    for place, game in enumerate(event.games):
        named = [*(step.before for step in game.trace), game.outcome]
        outcomes = [Outcome(each.night, each.players, each.loser, each.halves).renamed(meet) for each in named]
        if played := game.played:
            record = (club.version, place) if played.record else None
            play = Play(played.feats, played.at, record, bool(played.thrown), played.shares, played.estimate)
            outcomes[0] = replace(outcomes[0], play=play)
        ended = played.at if played else None
        stamps = stamps_of(first_stamp(ended, game.source), [step.at for step in game.trace])
        states = states_of(game.struck, [step.action for step in game.trace])
        versions = tuple(map(Version, stamps, outcomes, states, ["", *(step.note for step in game.trace)]))
        about = About(game.source, game.game, game.prices, written=ended or 0)
        copy = Copy(versions, about, (game.uid,) if game.uid else (), game.anonymous, holder=holder)
        number = fold_history.hold(club, club.results, copy)
        if played and played.thrown is None:
            club.without_halves.add(number)
    for each in event.bookings:
        note = Note(each.night, (meet(each.name),), each.kind, each.cents, each.reason)
        booking = booking_copy(note, each.uid, each.anonymous, each.at, each.struck, each.changed)
        fold_history.hold(club, club.bookings, replace(booking, holder=holder))


def booking_copy(
    note: Note[Who], uid: str | None, anonymous: bool, at: float | None, struck: bool, changed: float | None
) -> Copy[Note[Who]]:
    source: Source = "imported" if anonymous else "entered"
    stamps = stamps_of(first_stamp(at, source), [changed or 0] if changed or struck else [])
    versions = [Version(stamp, note) for stamp in stamps]
    versions[-1] = replace(versions[-1], state="struck" if struck else "counts")
    return Copy(tuple(versions), About(source), (uid,) if uid else (), anonymous)


def _undo(club: Club, event: Undone) -> None:
    """Those whom an import had made regulars stayed so, if anything else was written down for them."""
    turns = {person: club.regulars.turns(person) for person in club.regulars if person in club.regulars}
    is_import = isinstance(club.history[event.number - 1], Import)
    fold_history.take_back(club, event.number, event.at)
    for person in {each.now for each in club.written_down()} if is_import else ():
        if person in turns and person not in club.regulars:
            club.regulars.say(person, turns[person][-1], True)
