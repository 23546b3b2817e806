"""The standings of a period: losses against those to be expected, streaks, feats, luck and skill, and their course."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date

from msgspec import Struct

from dicecup.club.club import Club
from dicecup.club.nights import Period
from dicecup.club.people import Person, logged_key
from dicecup.club.results import Outcome, Result
from dicecup.club.settings import Ranking, Settings

CHART_POINTS = 60
CHART_LINES = 32
# With fewer nights than this, a point for each night would make no curve, so the chart goes game by game.
_NIGHTS_FOR_A_CURVE = 8
_PLACES = 6


class Standing(Struct):
    """One person's line. `spared`, `luck` and `skill` are in losses, and above zero is good.

    `streak` is the run that is still going: games without a loss, or below zero, losses. `sweeps` are games in
    which they lost both halves, and `points` are the club's penalties for lost halves and games.
    """

    name: str
    regular: bool
    rank: int
    games: int
    losses: int
    expected: float
    spared: float
    streak: int
    longest_safe: int
    longest_losing: int
    feats: dict[str, int]
    reviewed: int
    luck: float | None
    skill: float | None
    halves_lost: int
    sweeps: int
    nights: int
    points: int


class Line(Struct):
    """Where the club ranks by losses or points, `points` has the course of those."""

    name: str
    spared: list[float]
    points: list[int] = []


class Chart(Struct):
    """Each line has a value for each point: after so many `games`, on that one of the `nights`."""

    nights: list[date]
    games: list[int]
    lines: list[Line]


class Standings(Struct):
    """`unreviewed` games still wait for their luck and skill; `estimate` says that some of those are estimates."""

    games: int
    nights: int
    people: list[Standing]
    chart: Chart
    unreviewed: int
    estimate: bool
    ranking: Ranking


@dataclass(slots=True)
class _Tally:
    games: int = 0
    losses: int = 0
    expected: float = 0.0
    streak: int = 0
    longest_safe: int = 0
    longest_losing: int = 0
    feats: Counter[str] = field(default_factory=Counter)
    reviewed: int = 0
    luck: float = 0.0
    skill: float = 0.0
    halves_lost: int = 0
    sweeps: int = 0
    nights: int = 0
    last_night: date | None = None

    @property
    def spared(self) -> float:
        return _rounded(self.expected - self.losses)

    def points(self, settings: Settings) -> int:
        return self.halves_lost * settings.points.half + self.losses * settings.points.game

    def penalty(self, settings: Settings) -> float:
        """What the order goes by: less is better."""
        if settings.ranking == "spared":
            return -self.spared
        return self.points(settings) if settings.ranking == "points" else self.losses


def standings(club: Club, period: Period) -> Standings:
    results = club.results.counted(period)
    night_ends = list({result.now.night: count for count, result in enumerate(results, 1)}.values())
    points = _thinned(night_ends if len(night_ends) >= _NIGHTS_FOR_A_CURVE else list(range(1, len(results) + 1)))
    tallies: defaultdict[Person, _Tally] = defaultdict(_Tally)
    settings, course, penalties = club.settings, [], []
    for start, end in zip([0, *points], points, strict=False):
        for result in results[start:end]:
            _count(result.now, tallies)
        course.append({person: tally.spared for person, tally in tallies.items()})
        if settings.ranking != "spared":
            penalties.append({person: int(tally.penalty(settings)) for person, tally in tallies.items()})
    played = [result for result in results if result.now.play or len(result.versions) > 1]
    for result in played:
        _count_play(result, tallies)
    charted = sorted(tallies, key=lambda person: -tallies[person].games)[:CHART_LINES]
    return Standings(
        games=len(results),
        nights=len(night_ends),
        people=_ranked(tallies, club),
        chart=Chart(
            nights=[results[point - 1].now.night for point in points],
            games=points,
            lines=[
                Line(
                    person.name,
                    [round(point.get(person, 0.0), 2) for point in course],
                    [point.get(person, 0) for point in penalties],
                )
                for person in charted
            ],
        ),
        unreviewed=sum(result.needs_review for result in played),
        estimate=any(result.play.estimate for result in played if result.play and result.shares),
        ranking=settings.ranking,
    )


def _count(outcome: Outcome[Person], tallies: defaultdict[Person, _Tally]) -> None:
    players, loser, night = outcome.players, outcome.loser, outcome.night
    fair_share = 1 / len(players)
    for person in players:
        tally = tallies[person]
        tally.games += 1
        tally.expected += fair_share
        if tally.last_night != night:
            tally.nights, tally.last_night = tally.nights + 1, night
        if person is loser:
            tally.losses += 1
            tally.streak = tally.streak - 1 if tally.streak < 0 else -1
            tally.longest_losing = max(tally.longest_losing, -tally.streak)
        else:
            tally.streak = tally.streak + 1 if tally.streak > 0 else 1
            if tally.streak > tally.longest_safe:
                tally.longest_safe = tally.streak
    if outcome.halves:
        for person in outcome.halves:
            tallies[person].halves_lost += 1
        tallies[outcome.halves[0]].sweeps += outcome.is_sweep


def _count_play(result: Result, tallies: defaultdict[Person, _Tally]) -> None:
    for person, feats in result.feats.items():
        tallies[person].feats.update(feats)
    for person, share in result.shares.items():
        tallies[person].reviewed += 1
        tallies[person].luck -= share.luck
        tallies[person].skill -= share.mistakes


def _ranked(tallies: dict[Person, _Tally], club: Club) -> list[Standing]:
    """What is spared is a difference and not a ratio: one lucky game is a fraction of a loss, not first place."""
    settings = club.settings
    order = sorted(
        tallies.items(), key=lambda item: (item[1].penalty(settings), -item[1].games, logged_key(item[0].name))
    )
    ranks: dict[float, int] = {}
    return [
        Standing(
            name=person.name,
            regular=person in club.regulars,
            rank=ranks.setdefault(tally.penalty(settings), place),
            games=tally.games,
            losses=tally.losses,
            expected=_rounded(tally.expected),
            spared=tally.spared,
            streak=tally.streak,
            longest_safe=tally.longest_safe,
            longest_losing=tally.longest_losing,
            feats=dict(tally.feats),
            reviewed=tally.reviewed,
            luck=_rounded(tally.luck) if tally.reviewed else None,
            skill=_rounded(tally.skill) if tally.reviewed else None,
            halves_lost=tally.halves_lost,
            sweeps=tally.sweeps,
            nights=tally.nights,
            points=tally.points(settings),
        )
        for place, (person, tally) in enumerate(order, 1)
    ]


def _thinned(points: list[int]) -> list[int]:
    """Evenly spread, and always with the last."""
    count = min(len(points), CHART_POINTS)
    return [points[step * len(points) // count - 1] for step in range(1, count + 1)]


def _rounded(losses: float) -> float:
    # Adding zero turns -0.0 into 0.0.
    return round(losses, _PLACES) + 0.0
