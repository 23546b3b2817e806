"""Tonight's tab, and the evidence on the dice: both are read from the games that have ended."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from dicecup.games.dice import FACES
from dicecup.names import name_key
from dicecup.table.events import Charged, ExtraMarked, Logged, Rebooked, Result, Ticked
from dicecup.table.fair import face_counts, fair_range
from dicecup.table.results import record_of
from dicecup.table.settings import DiceKind
from dicecup.table.state import Extra, State


class Ended(Struct):
    result: Result
    at: float
    loser: int | None  # as booked now
    bought: bool = False
    struck: bool = False


class Owed(Struct):
    extra: Extra
    at: float
    bought: bool = False
    struck: bool = False


class History(NamedTuple):
    """The games that have ended and the extra rounds, each by its number."""

    games: dict[int, Ended]
    extras: dict[int, Owed]


class TabGame(Struct, omit_defaults=True):
    """`loser` is null for an abandoned game. One that is `struck` counts for nobody; `house`: the house buys it."""

    number: int
    at: float
    game: str
    rules: str
    dice: DiceKind
    stake: str
    players: list[str]
    loser: str | None
    bought: bool
    struck: bool
    house: bool = False
    per_head: bool = False


class TabExtra(Struct, omit_defaults=True):
    number: int
    at: float
    name: str
    reason: str
    stake: str
    buys_for: int
    bought: bool
    struck: bool
    house: bool = False
    per_head: bool = False


class TabLine(Struct):
    """`owes` counts extra rounds too, and none that is the house's."""

    name: str
    games: int = 0
    losses: int = 0
    owes: int = 0


class Tab(Struct, omit_defaults=True):
    people: list[TabLine]
    games: list[TabGame]
    extras: list[TabExtra] = []
    house_owes: int = 0


class Faces(Struct):
    """How often virtual dice showed 1 to 6. Fair dice keep all six within `least` and `most` at 99 tables in 100."""

    counts: list[int]
    least: int
    most: int


def read_history(entries: Iterable[Logged]) -> History:
    """From the entries of the tab's kinds."""
    games, extras = history = History({}, {})
    for logged in entries:
        event = logged.event
        if result := logged.result:
            games.setdefault(result.number, Ended(result, logged.at, result.loser)).result = result
        # Not `elif`: at a tournament's table, to strike one game can end another.
        if logged.takes_back:
            del games[logged.takes_back]
        elif isinstance(event, Ticked) and event.number in games:
            games[event.number].bought = event.bought
        elif isinstance(event, Rebooked) and (game := games.get(event.number)):
            game.struck = event.struck
            if event.loser not in (None, game.loser):
                game.loser, game.bought = event.loser, False
        elif isinstance(event, Charged):
            extras[event.extra.number] = Owed(event.extra, logged.at)
        elif isinstance(event, ExtraMarked):
            owed = extras[event.number]
            owed.bought = owed.bought if event.bought is None else event.bought
            owed.struck = owed.struck if event.struck is None else event.struck
    return history


def tab_of(state: State, history: History) -> Tab:
    """A seat goes by its latest name, and someone who left and came back under that name has one line."""
    names = {owed.extra.seat: owed.extra.name for owed in history.extras.values()}
    for ended in history.games.values():
        names.update(zip(ended.result.seats, ended.result.players, strict=True))
    names |= {seat.id: seat.name for seat in state.table.seats}
    games = [_tab_game(ended, names) for ended in history.games.values()]
    extras = [_tab_extra(owed, names) for owed in history.extras.values()]
    keys = {name: name_key(name) for name in names.values()}
    people = {keys[seat.name]: TabLine(seat.name) for seat in state.table.seated}
    for game in games:
        for name in game.players if game.loser and not game.struck else ():
            line = people.setdefault(keys[name], TabLine(name))
            line.games += 1
            line.losses += name == game.loser
            line.owes += name == game.loser and not (game.bought or game.house)
    for extra in extras:
        if not (extra.struck or extra.bought or extra.house):
            people.setdefault(keys[extra.name], TabLine(extra.name)).owes += 1
    rounds: list[TabGame | TabExtra] = [*games, *extras]
    house_owes = sum(each.house and not (each.bought or each.struck) for each in rounds)
    return Tab(list(people.values()), games, extras, house_owes)


def _tab_game(ended: Ended, names: dict[int, str]) -> TabGame:
    result, settings = ended.result, ended.result.settings
    players = [names[seat] for seat in result.seats]
    return TabGame(
        result.number,
        ended.at,
        settings.game,
        settings.rules,
        settings.dice,
        settings.stake,
        players,
        None if ended.loser is None else players[ended.loser],
        ended.bought,
        ended.struck,
        house=ended.loser in result.house,
        per_head=settings.per_head,
    )


def _tab_extra(owed: Owed, names: dict[int, str]) -> TabExtra:
    extra = owed.extra
    return TabExtra(
        extra.number,
        owed.at,
        names[extra.seat],
        extra.reason,
        extra.stake,
        extra.buys_for,
        owed.bought,
        owed.struck,
        extra.house,
        extra.per_head,
    )


def records_of(state: State, history: History) -> dict[int, str]:
    """Every game of the table by number, the one under way included. A tally's is empty."""
    records = {number: each.result.record for number, each in history.games.items()}
    if match := state.match:
        records[match.deal.number] = "" if match.tally else record_of(match)
    return records


def faces_of(state: State, history: History) -> Faces:
    games = [each.result.faces for each in history.games.values() if each.result.faces]
    if state.running and not state.running.real_dice:
        games.append(face_counts(state.running.game))
    counts = [sum(faces[face - 1] for faces in games) for face in FACES]
    return Faces(counts, *fair_range(sum(counts)))
