"""A table is its log: each entry turns one state into the next."""

from msgspec import UnsetType
from msgspec.structs import replace

from dicecup.games.game import Game, start_game
from dicecup.table.allowance import charged
from dicecup.table.events import Abandoned, Amended, Checkpoint, Logged, Moved, Rebooked, Shaken, Ticked, Undone
from dicecup.table.state import Deal, Match, State, Table


def opened(logged: Logged, version: int) -> State:
    """The state that a checkpoint holds."""
    event = logged.event
    if not isinstance(event, Checkpoint):
        raise ValueError("a table's log must begin with a checkpoint")
    deal = event.deal
    match = Match(deal, _dealt(event.table, deal), version, logged.at, deal.settings) if deal else None
    return State(event.table, match, version, checkpoint=version, touched=logged.at)


def after(state: State, logged: Logged) -> State:
    """The next state. The referee checks every move, so an illegal one raises here."""
    event, table, match, version = logged.event, state.table, state.match, state.version + 1
    if isinstance(event, Checkpoint):
        return opened(logged, version)
    if table.claim and logged.key == table.host:
        table = replace(table, claim=None)
    if isinstance(event, Amended):
        table = _amended(table, event)
        match = match and _following(match, state.table, table)
    elif isinstance(event, Shaken):
        table = replace(table, randomness=table.randomness | {str(logged.key): event.randomness})
    elif isinstance(event, Rebooked):
        match = match and _rebooked(match, event, by_club=logged.key is None)
    elif match is None:
        raise ValueError("a move before the first game")
    elif isinstance(event, Ticked):
        match = replace(match, bought=event.bought) if event.number == match.deal.number else match
    else:
        if isinstance(event, Moved) and logged.key:
            table = _back_at_the_table(table, match.seat_to_move)
        match = _played(replace(match, moved_version=version, moved_at=logged.at), event)
    timer_set = state.timer_set if table.settings.timer == state.table.settings.timer else logged.at
    touched = logged.at if logged.key else state.touched
    return State(table, match, version, state.checkpoint, touched, timer_set, charged(state, logged, table))


def _dealt(table: Table, deal: Deal) -> Game:
    first = None if deal.first is None else table.seat(deal.first).name
    return start_game(deal.settings.in_force, [table.seat(seat).name for seat in deal.seats], first)


def _played(match: Match, event: Moved | Undone | Abandoned) -> Match:
    if isinstance(event, Moved):
        game = match.game.play(event.move, event.dice)
        throws = match.throws + bool(event.dice)
        idle = _idle_after(match, event) if match.idle or event.by else ()
        return replace(
            match, game=game, throws=throws, moves=match.moves + 1, idle=idle, moved_by=event.by, undone=None
        )
    if isinstance(event, Undone):
        if not match.can_undo:
            raise ValueError("an undo where there can be none")
        return replace(match, game=match.game.undo(), undone=match.game.latest_steps[-1], bought=False, struck=False)
    return replace(match, abandoned=True, undone=None)


def _idle_after(match: Match, event: Moved) -> tuple[int, ...]:
    others = tuple(seat for seat in match.idle if seat != match.seat_to_move)
    return (*others, match.seat_to_move) if event.by == "timer" else others


def _rebooked(match: Match, event: Rebooked, by_club: bool) -> Match:
    """The club's word can cross an undo on its way here, and then speaks of an ending that is no more."""
    if event.number != match.deal.number or match.running:
        return match
    return replace(match, struck=event.struck, corrected=match.corrected or by_club)


def _following(match: Match, before: Table, table: Table) -> Match:
    """A game takes on new names, and a new stake while it runs. All other settings are the next game's."""
    if match.running and table.settings.stake != before.settings.stake:
        match = replace(match, settings=replace(match.settings, stake=table.settings.stake))
    return replace(match, game=_under_present_names(match.game, table, match.deal))


def _amended(table: Table, event: Amended) -> Table:
    by_id = {seat.id: seat for seat in (*table.seats, *event.seats)}
    seats = tuple(by_id[seat] for seat in (by_id if event.order is None else event.order))
    claim = table.claim if isinstance(event.claim, UnsetType) else event.claim
    if claim and not any(seat.id == claim.seat and not seat.left for seat in seats):
        claim = None
    return replace(
        table,
        seats=seats,
        seats_made=max([table.seats_made, *by_id]),
        settings=event.settings or table.settings,
        host=event.host or table.host,
        claim=claim,
        cut_off=table.cut_off or event.cut_off,
    )


def _under_present_names(game: Game, table: Table, deal: Deal) -> Game:
    names = tuple(table.seat(seat).name for seat in deal.seats)
    return game if names == game.players else game.renamed(names)


def _back_at_the_table(table: Table, seat_id: int) -> Table:
    """Whoever makes a move of their own needs no stand-in."""
    seat = table.seat(seat_id)
    if not seat.stand_in or seat.left:
        return table
    return _amended(table, Amended((replace(seat, stand_in=False),)))
