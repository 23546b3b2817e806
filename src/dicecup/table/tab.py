"""Tonight's tab, and the evidence on the dice: both are read from the games that have ended."""

from collections.abc import Iterable

from msgspec import Struct

from dicecup.games.dice import FACES
from dicecup.names import name_key
from dicecup.table.events import Logged, Rebooked, Result, Ticked
from dicecup.table.fair import face_counts, fair_range
from dicecup.table.results import record_of
from dicecup.table.settings import DiceKind
from dicecup.table.state import State


class Ended(Struct):
    result: Result
    at: float
    loser: int | None  # as booked now
    bought: bool = False
    struck: bool = False


class TabGame(Struct):
    """`loser` is null for an abandoned game. One that is `struck` counts for nobody."""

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


class TabLine(Struct):
    name: str
    games: int = 0
    losses: int = 0
    owes: int = 0


class Tab(Struct):
    people: list[TabLine]
    games: list[TabGame]


class Faces(Struct):
    """How often virtual dice showed 1 to 6. Fair dice keep all six within `least` and `most` at 99 tables in 100."""

    counts: list[int]
    least: int
    most: int


def ended_games(entries: Iterable[Logged]) -> dict[int, Ended]:
    """By number, from the entries of the tab's kinds."""
    games: dict[int, Ended] = {}
    for logged in entries:
        if logged.result:
            games[logged.result.number] = Ended(logged.result, logged.at, logged.result.loser)
        elif logged.takes_back:
            del games[logged.takes_back]
        elif isinstance(logged.event, Ticked) and logged.event.number in games:
            games[logged.event.number].bought = logged.event.bought
        elif isinstance(logged.event, Rebooked) and (game := games.get(logged.event.number)):
            game.struck = logged.event.struck
            if logged.event.loser not in (None, game.loser):
                game.loser, game.bought = logged.event.loser, False
    return games


def tab_of(state: State, ended: dict[int, Ended]) -> Tab:
    """A seat goes by its latest name, and someone who left and came back under that name has one line."""
    names = {
        seat: name for each in ended.values() for seat, name in zip(each.result.seats, each.result.players, strict=True)
    }
    names |= {seat.id: seat.name for seat in state.table.seats}
    keys = {name: name_key(name) for name in names.values()}
    people = {keys[seat.name]: TabLine(seat.name) for seat in state.table.seated}
    games = []
    for each in ended.values():
        result, settings = each.result, each.result.settings
        players = [names[seat] for seat in result.seats]
        loser = None if each.loser is None else players[each.loser]
        games.append(
            TabGame(
                result.number,
                each.at,
                settings.game,
                settings.rules,
                settings.dice,
                settings.stake,
                players,
                loser,
                each.bought,
                each.struck,
            )
        )
        for index, name in enumerate(players if loser and not each.struck else ()):
            line = people.setdefault(keys[name], TabLine(name))
            line.games += 1
            line.losses += index == each.loser
            line.owes += index == each.loser and not each.bought
    return Tab(list(people.values()), games)


def records_of(state: State, ended: dict[int, Ended]) -> dict[int, str]:
    """Every game of the table by number, the one under way included."""
    records = {number: each.result.record for number, each in ended.items()}
    if state.match:
        records[state.match.deal.number] = record_of(state.match)
    return records


def faces_of(state: State, ended: dict[int, Ended]) -> Faces:
    games = [each.result.faces for each in ended.values() if each.result.faces]
    if state.running and not state.running.real_dice:
        games.append(face_counts(state.running.game))
    counts = [sum(faces[face - 1] for faces in games) for face in FACES]
    return Faces(counts, *fair_range(sum(counts)))
