"""Results and standings as sheets, in the reader's language."""

from collections.abc import Callable
from datetime import datetime
from typing import Literal
from zoneinfo import ZoneInfo

from dicecup.club.club import Club
from dicecup.club.nights import Period
from dicecup.club.results import Result
from dicecup.club.sheets.csv_file import write_csv
from dicecup.club.sheets.grid import Cell, Sheet
from dicecup.club.sheets.player_lists import join_names
from dicecup.club.standings import standings

Contents = Literal["results", "standings"]
Format = Literal["xlsx", "csv"]
Say = Callable[[str], str]
"""From the key of a text to the text."""

_RESULTS = ("date", "loser", "players", "game", "ended")
_COUNTS = ("rank", "name", "games", "losses", "expected", "spared", "streak", "longest_safe", "longest_losing")
_REVIEW = ("reviewed", "luck", "skill")


def make_sheet(club: Club, contents: Contents, period: Period, say: Say) -> Sheet:
    return _results(club, period, say) if contents == "results" else _standings(club, period, say)


def write_sheet(sheet: Sheet, file_format: Format) -> bytes:
    if file_format == "csv":
        return write_csv(sheet)
    from dicecup.club.sheets.xlsx_file import write_xlsx  # openpyxl is slow to import

    return write_xlsx(sheet)


def _results(club: Club, period: Period, say: Say) -> Sheet:
    """A sheet that can be imported again: the date is the night's, and `ended` has the time on the clock."""
    zone = ZoneInfo(club.settings.zone)

    def row(result: Result) -> tuple[Cell, ...]:
        outcome = result.outcome
        players = join_names(person.name for person in outcome.players)
        ended = datetime.fromtimestamp(int(result.played.at), zone).replace(tzinfo=None) if result.played else None
        return outcome.night, outcome.loser.name, players, result.game and say(f"game.{result.game}.name"), ended

    headings = [say(f"club.column.{column}") for column in _RESULTS]
    return Sheet(say("club.results"), headings, [row(result) for result in club.counted(period)])


def _standings(club: Club, period: Period, say: Say) -> Sheet:
    table = standings(club, period)
    feats = sorted({feat for person in table.people for feat in person.feats})
    headings = [say(f"club.column.{column}") for column in _COUNTS] + [say(f"club.feat.{feat}") for feat in feats]
    headings += [say(f"club.column.{column}") for column in _REVIEW]
    if table.estimate:
        headings[-2:] = [f"{heading} ({say('club.estimate')})" for heading in headings[-2:]]
    rows = [
        [getattr(person, column) for column in _COUNTS]
        + [person.feats.get(feat, 0) for feat in feats]
        + [getattr(person, column) for column in _REVIEW]
        for person in table.people
    ]
    return Sheet(say("club.standings"), headings, rows)
