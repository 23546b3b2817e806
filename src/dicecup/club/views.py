"""A club as the page shows it."""

from datetime import date
from itertools import islice

from msgspec import Struct

from dicecup.club.bookings import Booking, NoteKind
from dicecup.club.club import Club
from dicecup.club.facts import Source
from dicecup.club.halves import in_halves
from dicecup.club.history import Merge, Undoable, shown
from dicecup.club.money import digits
from dicecup.club.nights import Period, season, season_name, season_year
from dicecup.club.people import Person, logged_key
from dicecup.club.regulars import FROM_THE_START
from dicecup.club.results import Outcome, Result, Revision
from dicecup.club.settings import Settings
from dicecup.games.catalogue import resolve_rules

RESULTS_A_PAGE = 50
RECENT_NIGHTS = 60
TABLES_LISTED = 100
_LONG_GAME = 6 * 3600


class PersonView(Struct):
    """`since` is the night on which they last became a regular or ceased to be one, unless it was so from the start.

    `deeds` are the ids of the imports and merges that touched them.
    """

    name: str
    regular: bool
    games: int
    deeds: list[int] = []
    since: date | None = None


class SeasonView(Struct):
    name: str
    first: date
    last: date


class Overview(Struct):
    """The latest `nights` have games or are closed, and `seasons` have games that count or money; newest first.

    `here` are those who have played tonight, and `halves` says whether the saved rules have them. There is a `kitty`
    if the club has prices or money. Its `currency` is written with so many `digits` after the decimal mark.
    """

    version: int
    settings: Settings
    people: list[PersonView]
    tonight: date
    nights: list[date]
    seasons: list[SeasonView]
    here: list[str]
    halves: bool
    currency: str | None
    digits: int
    kitty: bool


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
    deeds: list[Undoable] = []


class ResultsPage(Struct):
    results: list[ResultView]
    more: bool


class BookingView(Struct):
    """It is for each of the `names`, and has a `name` if that is one."""

    id: int
    night: date
    name: str | None
    names: list[str]
    kind: NoteKind
    cents: int
    reason: str
    struck: bool


class History(Struct):
    """Newest first."""

    deeds: list[Undoable]


def overview(club: Club, now: float) -> Overview:
    always, tonight, start = Period(), club.tonight(now), club.settings.season_start
    nights = {*club.results.nights(always), *(each.now.night for each in club.closings.counted(always))}
    dates = {fact.now.night for fact in (*club.results, *club.bookings) if not fact.struck} | {*club.dues(tonight)}
    years = sorted({season_year(night, start) for night in dates}, reverse=True)
    seasons = {year: season(year, start) for year in years}
    return Overview(
        version=club.version,
        settings=club.settings,
        people=people_view(club),
        tonight=tonight,
        nights=sorted(nights, reverse=True)[:RECENT_NIGHTS],
        seasons=[SeasonView(season_name(year, start), span.first, span.last) for year, span in seasons.items()],
        here=[person.name for person in club.present(tonight)],
        halves=in_halves(resolve_rules(club.settings.game, club.settings.rules, club.settings.house)),
        currency=club.currency,
        digits=digits(club.currency),
        kitty=club.settings.fines is not None or club.holds_money(),
    )


def tables_in_use(club: Club, now: float) -> dict[str, float]:
    """Tonight's, and those that may have played on past the night's end, newest first with their opening times."""
    latest = islice(reversed(club.open_tables.items()), TABLES_LISTED)
    return {code: at for code, at in latest if now - at < _LONG_GAME or club.tonight(at) == club.tonight(now)}


def results_page(club: Club, period: Period, skip: int = 0, count: int = RESULTS_A_PAGE) -> ResultsPage:
    """Newest first, struck ones too."""
    newest = (each for night in reversed(club.results.nights(period)) for each in reversed(club.results.on(night)))
    results = list(islice(newest, skip, skip + count + 1))
    return ResultsPage([result_view(club, result) for result in results[:count]], more=len(results) > count)


def result_view(club: Club, result: Result) -> ResultView:
    outcome, play, holders = _outcome(result.now), result.play, {copy.holder for copy in result.held}
    return ResultView(
        night=outcome.night,
        players=outcome.players,
        loser=outcome.loser,
        halves=outcome.halves,
        id=result.id,
        game=result.game,
        source=result.source,
        at=result.ended,
        feats={person.name: feats for person, feats in result.feats.items()},
        struck=result.struck,
        trace=[CorrectionView(step.at, step.action, _outcome(step.before), step.note) for step in result.trace],
        record=bool(play and play.record),
        revision=result.revision,
        deeds=[
            shown(done)
            for done in club.history
            if done.id in holders or (isinstance(done, Merge) and result.id in done.results)
        ],
    )


def booking_view(booking: Booking) -> BookingView:
    note, names = booking.now, [person.name for person in booking.now.people]
    name = names[0] if len(names) == 1 else None
    return BookingView(booking.id, note.night, name, names, note.kind, note.cents, note.reason, booking.struck)


def history(club: Club) -> History:
    return History([shown(done) for done in reversed(club.history)])


def people_view(club: Club) -> list[PersonView]:
    return [_person(club, person) for person in sorted(club.members(), key=lambda person: logged_key(person.name))]


def _person(club: Club, person: Person) -> PersonView:
    since = max(club.regulars.turns(person), default=FROM_THE_START)
    touched = [done.id for done in club.history if person in done.people]
    regular, games = person in club.regulars, club.results.times[person]
    return PersonView(person.name, regular, games, touched, None if since == FROM_THE_START else since)


def _outcome(outcome: Outcome[Person]) -> OutcomeView:
    players, halves = [person.name for person in outcome.players], [person.name for person in outcome.halves]
    return OutcomeView(night=outcome.night, players=players, loser=outcome.loser.name, halves=halves)
