"""A club as the page and the archive show it."""

from collections.abc import Mapping
from datetime import date
from itertools import islice

from msgspec import Struct

from dicecup.club.club import Club
from dicecup.club.events import Settings
from dicecup.club.nights import Period, night_at, season, season_name, season_year
from dicecup.club.people import key_of
from dicecup.club.results import Outcome, Result, Source

RESULTS_A_PAGE = 50
RECENT_NIGHTS = 60


class PersonView(Struct):
    name: str
    regular: bool
    games: int


class SeasonView(Struct):
    name: str
    first: date
    last: date


class Overview(Struct):
    """`seasons` and the latest `nights` are those with games, newest first. `table` is the code of tonight's."""

    version: int
    settings: Settings
    people: list[PersonView]
    tonight: date
    nights: list[date]
    seasons: list[SeasonView]
    table: str | None


class OutcomeView(Struct):
    night: date
    players: list[str]
    loser: str


class CorrectionView(Struct):
    at: float
    action: str
    before: OutcomeView
    note: str


class ResultView(OutcomeView):
    """A game from a table has `at`, the time of its end, and a record."""

    id: int
    game: str | None
    source: Source
    at: float | None
    feats: dict[str, dict[str, int]]
    struck: bool
    trace: list[CorrectionView]


class ResultsPage(Struct):
    results: list[ResultView]
    more: bool


class Archive(Struct):
    """All that a club holds but its links. `records` and `reviews` go by a result's id."""

    format: int
    settings: Settings
    people: list[PersonView]
    former_names: dict[str, str]
    results: list[ResultView]
    records: dict[int, str]
    reviews: dict[int, dict[str, dict[str, float]]]


def overview(club: Club, now: float) -> Overview:
    nights, start = club.nights(Period())[::-1], club.settings.season_start
    seasons = {year: season(year, start) for year in dict.fromkeys(season_year(night, start) for night in nights)}
    table, opened = next(reversed(club.open_tables.items()), (None, now))
    tonight = night_at(now, club.settings.zone)
    return Overview(
        version=club.version,
        settings=club.settings,
        people=_people(club),
        tonight=tonight,
        nights=nights[:RECENT_NIGHTS],
        seasons=[SeasonView(season_name(year, start), span.first, span.last) for year, span in seasons.items()],
        table=table if night_at(opened, club.settings.zone) == tonight else None,
    )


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
        id=result.id,
        game=result.game,
        source=result.source,
        at=result.played.at if result.played else None,
        feats={person.name: feats for person, feats in result.feats.items()},
        struck=result.struck,
        trace=[CorrectionView(step.at, step.action, _outcome(step.before), step.note) for step in result.trace],
    )


def archive(club: Club, records_by_entry: Mapping[int, str]) -> Archive:
    results = club.results.values()
    return Archive(
        format=1,
        settings=club.settings,
        people=_people(club),
        former_names=club.people.former_names(),
        results=[result_view(result) for result in results],
        records={result.id: records_by_entry[result.played.entry] for result in results if result.played},
        reviews={
            result.id: {
                person.name: {"luck": -share.luck, "skill": -share.mistakes} for person, share in shares.items()
            }
            for result in results
            if (shares := result.shares)
        },
    )


def _people(club: Club) -> list[PersonView]:
    people = sorted(club.people, key=lambda person: key_of(person.name))
    return [PersonView(person.name, person.regular, person.games) for person in people]


def _outcome(outcome: Outcome) -> OutcomeView:
    return OutcomeView(outcome.night, [person.name for person in outcome.players], outcome.loser.name)
