"""Results, standings and the kitty as sheets, in the reader's language."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import Literal
from zoneinfo import ZoneInfo

from dicecup.club.club import Club
from dicecup.club.exchange.rows import row_id, sum_rows
from dicecup.club.importing.headings import ID_HEADING
from dicecup.club.importing.opening import KITTY, RESULTS
from dicecup.club.importing.player_lists import join_names
from dicecup.club.money import digits
from dicecup.club.nights import Period
from dicecup.club.results import Result
from dicecup.club.standings import standings
from dicecup.sheets.grid import Cell, Sheet

Contents = Literal["results", "standings", "kitty"]
Say = Callable[[str], str]
"""From the key of a text to the text."""
_Table = tuple[list[str], Sequence[Sequence[Cell]]]

_COUNTS = ("rank", "name", "games", "losses", "expected", "spared", "streak", "longest_safe", "longest_losing")
_HALVES = ("first_half", "second_half")
_REVIEW = ("reviewed", "luck", "skill")


def make_sheet(club: Club, contents: Contents, period: Period, say: Say, tonight: date) -> Sheet:
    if contents == "kitty":
        headings, rows = _kitty(club, period, say, tonight)
    else:
        headings, rows = (_results if contents == "results" else _standings)(club, period, say)
    name = say("kitty.sheet" if contents == "kitty" else f"club.{contents}")
    return Sheet(name, headings, rows, say("sheet.decimal-mark"))


def _results(club: Club, period: Period, say: Say) -> _Table:
    """A sheet that can be imported again: the date is the night's, and `ended` has the time on the clock."""
    zone, results = ZoneInfo(club.settings.zone), list(club.results.counted(period))
    halves = _HALVES if any(result.now.halves for result in results) else ()
    feats = sorted({feat for result in results for own in result.feats.values() for feat in own})

    def row(result: Result) -> tuple[Cell, ...]:
        outcome = result.now
        players = join_names(person.name for person in outcome.players)
        ended = datetime.fromtimestamp(int(result.ended), zone).replace(tzinfo=None) if result.ended else None
        game, lost = result.game and say(f"game.{result.game}.name"), [person.name for person in outcome.halves]
        own = result.feats.items()
        throwers = [join_names(p.name for p, has in own for _ in range(has.get(feat, 0))) or None for feat in feats]
        details = [*[*lost, None, None][: len(halves)], *throwers]
        return outcome.night, outcome.loser.name, players, game, ended, *details, row_id(result)

    keys = [*RESULTS, *(f"club.column.{half}" for half in halves), *(f"club.feat.{feat}" for feat in feats)]
    return [*map(say, keys), ID_HEADING], [row(result) for result in results]


def _standings(club: Club, period: Period, say: Say) -> _Table:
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
    return headings, rows


def _kitty(club: Club, period: Period, say: Say, tonight: date) -> _Table:
    """A row for each charge and payment that counts. It can be imported again."""
    places = digits(club.currency)
    rows = [
        (n.night, n.name, say(f"kitty.kind.{n.kind}"), Decimal(n.cents).scaleb(-places), club.currency, n.reason, n.id)
        for n in sum_rows(club, period, tonight)
    ]
    return [*map(say, KITTY), ID_HEADING], rows
