"""A club as the page and the archive show it."""

from collections.abc import Iterable
from datetime import date
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from dicecup.club.club import Club
from dicecup.club.deeds import Deed
from dicecup.club.events import CarriedBooking, LineKind, Prices, Revision, Settings, Source
from dicecup.club.halves import in_halves
from dicecup.club.kitty.accounts import present
from dicecup.club.kitty.kitty import Booking
from dicecup.club.kitty.money import digits
from dicecup.club.nights import Period, night_at, season, season_name, season_year
from dicecup.club.people import logged_key
from dicecup.club.results import Outcome, Result
from dicecup.games.catalogue import resolve_rules

RESULTS_A_PAGE = 50
RECENT_NIGHTS = 60
TABLES_LISTED = 100
_LONG_GAME = 6 * 3600


class PersonView(Struct):
    """`deeds` are the ids of the imports and merges that touched them."""

    name: str
    regular: bool
    games: int
    deeds: list[int] = []


class SeasonView(Struct):
    name: str
    first: date
    last: date


class Overview(Struct):
    """The latest `nights` are those with games, and `seasons` those with games that count, newest first.

    `table` is the code of tonight's latest, and `here` are those who have played tonight. `halves` says
    whether the saved rules have them. The kitty's `currency` is written with so many `digits` after the decimal mark.
    """

    version: int
    settings: Settings
    people: list[PersonView]
    tonight: date
    nights: list[date]
    seasons: list[SeasonView]
    table: str | None
    here: list[str]
    halves: bool
    currency: str | None
    digits: int


class OutcomeView(Struct, kw_only=True):
    """`halves` has who lost the first and the second, or nobody."""

    night: date
    players: list[str]
    loser: str
    halves: list[str] = []


class CorrectionView(Struct):
    at: float
    action: Revision
    before: OutcomeView
    note: str


class ResultView(OutcomeView, kw_only=True):
    """A game from a table has `at`, the time of its end, and unless it was a tally, a `record`.

    `revision` rises with each correction. `deeds` are the imports and merges that touched it.
    """

    id: int
    game: str | None
    source: Source
    at: float | None
    feats: dict[str, dict[str, int]]
    struck: bool
    trace: list[CorrectionView]
    record: bool = False
    revision: int = 0
    deeds: list[Deed] = []


class ResultsPage(Struct):
    results: list[ResultView]
    more: bool


class BookingView(Struct):
    id: int
    night: date
    name: str
    kind: LineKind
    cents: int
    reason: str
    struck: bool


class History(Struct):
    """Newest first."""

    deeds: list[Deed]


class ArchivedResult(ResultView, kw_only=True):
    """`uid` is the game's in every club that has it. One that is `anonymous` is also known by what it says."""

    uid: str | None = None
    anonymous: bool = True
    prices: Prices | None = None
    thrown: bool | None = None
    estimate: bool = False


class Archive(Struct):
    """All that a club holds but its links, or a part of that if not `whole`.

    `records` and `reviews` go by a result's id, and `closed` has the price of absence on each closed night.
    """

    format: int
    settings: Settings
    people: list[PersonView]
    former_names: dict[str, str]
    results: list[ArchivedResult]
    records: dict[int, str]
    reviews: dict[int, dict[str, dict[str, float]]]
    whole: bool = True
    currency: str | None = None
    bookings: list[CarriedBooking] = []
    closed: dict[date, int] = {}
    history: list[Deed] = []


def overview(club: Club, now: float) -> Overview:
    nights, start = club.nights(Period())[::-1], club.settings.season_start
    years = dict.fromkeys(season_year(night, start) for night in reversed(club.nights_played()))
    seasons = {year: season(year, start) for year in years}
    table, opened = next(reversed(club.open_tables.items()), (None, now))
    tonight = night_at(now, club.settings.zone)
    return Overview(
        version=club.version,
        settings=club.settings,
        people=people_view(club),
        tonight=tonight,
        nights=nights[:RECENT_NIGHTS],
        seasons=[SeasonView(season_name(year, start), span.first, span.last) for year, span in seasons.items()],
        table=table if night_at(opened, club.settings.zone) == tonight else None,
        here=[person.name for person in present(club, tonight)],
        halves=in_halves(resolve_rules(club.settings.game, club.settings.rules, club.settings.house)),
        currency=club.kitty.currency,
        digits=digits(club.kitty.currency),
    )


def tables_in_use(club: Club, now: float) -> dict[str, float]:
    """Tonight's, and those that may have played on past the night's end, newest first with their opening times."""
    zone, latest = club.settings.zone, islice(reversed(club.open_tables.items()), TABLES_LISTED)
    return {code: at for code, at in latest if now - at < _LONG_GAME or night_at(at, zone) == night_at(now, zone)}


def results_page(club: Club, period: Period, skip: int = 0, count: int = RESULTS_A_PAGE) -> ResultsPage:
    """Newest first, struck ones too."""
    newest = (result for night in reversed(club.nights(period)) for result in reversed(club.results_on(night)))
    results = list(islice(newest, skip, skip + count + 1))
    return ResultsPage([result_view(result) for result in results[:count]], more=len(results) > count)


def result_view(result: Result) -> ResultView:
    outcome = _outcome(result.outcome)
    return ResultView(
        night=outcome.night,
        players=outcome.players,
        loser=outcome.loser,
        halves=outcome.halves,
        id=result.id,
        game=result.game,
        source=result.source,
        at=result.played.at if result.played else None,
        feats={person.name: feats for person, feats in result.feats.items()},
        struck=result.struck,
        trace=[CorrectionView(step.at, step.action, _outcome(step.before), step.note) for step in result.trace],
        record=bool(result.played and result.played.recorded),
        revision=len(result.trace),
        deeds=deed_views(result.deeds),
    )


def booking_view(booking: Booking) -> BookingView:
    name = booking.person.name
    return BookingView(booking.id, booking.night, name, booking.kind, booking.cents, booking.reason, booking.struck)


def history(club: Club) -> History:
    return History(deed_views(done.deed for done in reversed(club.history)))


def deed_views(deeds: Iterable[Deed]) -> list[Deed]:
    """Copies, as an undo changes the club's own."""
    return [replace(deed) for deed in deeds]


def people_view(club: Club) -> list[PersonView]:
    people = sorted(club.people, key=lambda person: logged_key(person.name))
    return [
        PersonView(person.name, person.regular, person.games, [deed.id for deed in person.deeds]) for person in people
    ]


def _outcome(outcome: Outcome) -> OutcomeView:
    players, halves = [person.name for person in outcome.players], [person.name for person in outcome.halves]
    return OutcomeView(night=outcome.night, players=players, loser=outcome.loser.name, halves=halves)
