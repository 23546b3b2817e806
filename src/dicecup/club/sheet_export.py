"""Results, standings and the kitty as sheets, in the reader's language."""

from collections.abc import Callable
from datetime import date, datetime
from typing import Literal
from zoneinfo import ZoneInfo

from dicecup.club.club import Club
from dicecup.club.exchange.rows import sum_rows
from dicecup.club.importing.kitty_imports import COLUMNS
from dicecup.club.importing.player_lists import join_names
from dicecup.club.money import digits
from dicecup.club.nights import Period
from dicecup.club.results import Result
from dicecup.club.standings import standings
from dicecup.sheets.grid import Cell, Sheet

Contents = Literal["results", "standings", "kitty"]
Say = Callable[[str], str]
"""From the key of a text to the text."""

_RESULTS = ("date", "loser", "players", "game", "ended")
_COUNTS = ("rank", "name", "games", "losses", "expected", "spared", "streak", "longest_safe", "longest_losing")
_HALVES = ("first_half", "second_half")
_REVIEW = ("reviewed", "luck", "skill")


def make_sheet(club: Club, contents: Contents, period: Period, say: Say, tonight: date) -> Sheet:
    if contents == "kitty":
        return _kitty(club, period, say, tonight)
    return (_results if contents == "results" else _standings)(club, period, say)


def _results(club: Club, period: Period, say: Say) -> Sheet:
    """A sheet that can be imported again: the date is the night's, and `ended` has the time on the clock."""
    zone, results = ZoneInfo(club.settings.zone), list(club.results.counted(period))
    halves = _HALVES if any(result.now.halves for result in results) else ()

    def row(result: Result) -> tuple[Cell, ...]:
        outcome = result.now
        players = join_names(person.name for person in outcome.players)
        ended = datetime.fromtimestamp(int(result.ended), zone).replace(tzinfo=None) if result.ended else None
        game, lost = result.game and say(f"game.{result.game}.name"), [person.name for person in outcome.halves]
        return outcome.night, outcome.loser.name, players, game, ended, *[*lost, None, None][: len(halves)]

    headings = [say(f"club.column.{column}") for column in _RESULTS + halves]
    return Sheet(say("club.results"), headings, [row(result) for result in results])


def _standings(club: Club, period: Period, say: Say) -> Sheet:
    table = standings(club, period)
    feats = sorted({feat for person in table.people for feat in person.feats})
    headings = [say(f"club.column.{column}") for column in _COUNTS] + [say(f"club.feat.{feat}") for feat in feats]
    headings += [say(f"club.column.{column}") for column in _REVIEW]
    if table.estimate:
        headings[-2:] = [f"{heading} ({say('club.estimate')})" for heading in headings[-2:]]
    # These come last, as a program may know the others by their place.
    added = ("nights", *(("halves_lost", "sweeps") if any(person.halves_lost for person in table.people) else ()))
    added += ("points",) if table.ranking == "points" else ()
    headings += [say(f"club.column.{column}") for column in added]
    rows = [
        [getattr(person, column) for column in _COUNTS]
        + [person.feats.get(feat, 0) for feat in feats]
        + [getattr(person, column) for column in _REVIEW + added]
        for person in table.people
    ]
    return Sheet(say("club.standings"), headings, rows)


def _kitty(club: Club, period: Period, say: Say, tonight: date) -> Sheet:
    """A row for each charge and payment that counts. It can be imported again."""
    currency = club.currency
    unit, headings = 10 ** digits(currency), [say(f"kitty.column.{column}") for column in COLUMNS]
    if unit > 100:  # A CSV has fractions in hundredths, which would round these.
        headings[COLUMNS.index("amount")] += f" × {unit}"
    rows = [
        (
            line.night,
            line.name,
            say(f"kitty.kind.{line.kind}"),
            line.cents / 100 if unit == 100 else line.cents,
            currency,
            line.reason,
        )
        for line in sum_rows(club, period, tonight)
    ]
    return Sheet(say("kitty.sheet"), headings, rows)
