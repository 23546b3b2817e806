"""A table is its log: each entry turns one state into the next."""

from msgspec import UnsetType
from msgspec.structs import replace

from dicecup.games.game import Game, start_game
from dicecup.games.tally import TalliedGame
from dicecup.table import score_card
from dicecup.table.allowance import charged
from dicecup.table.events import (
    Abandoned,
    Amended,
    Charged,
    Checkpoint,
    Earlier,
    Excused,
    ExtraMarked,
    Logged,
    Moved,
    Overruled,
    Rebooked,
    Rehosted,
    RoundEnded,
    Shaken,
    SlotsSwapped,
    Tallied,
    Ticked,
    Undone,
)
from dicecup.table.state import Deal, Match, State, Table
from dicecup.table.together import BY_THE_TABLE


def opened(logged: Logged, version: int) -> State:
    """The state that a checkpoint holds."""
    event = logged.event
    if not isinstance(event, Checkpoint):
        raise ValueError("a table's log must begin with a checkpoint")
    table = score_card.with_next_slot(event.table) if event.deal else event.table
    match = _dealt(table, event.deal, version, logged.at) if event.deal else None
    if match and event.earlier and _has_all_seats(table, event.earlier.deal):
        match = replace(match, earlier=_as_it_ended(table, event.earlier))
    if match and table.trusts(logged.key):
        table, match = _vouched(table, match)
    return State(table, match, version, checkpoint=version, touched=logged.at)


def after(state: State, logged: Logged) -> State:
    """The next state. The referee checks every move, so an illegal one raises here."""
    event, table, match, version = logged.event, state.table, state.match, state.version + 1
    # An open page shakes by itself.
    if table.claim and logged.key == table.host and not isinstance(event, Shaken):
        table = replace(table, claim=None)
    if match and not match.vouched and isinstance(event, Moved | Tallied) and table.trusts(logged.key):
        table, match = _vouched(table, match)
    if isinstance(event, Moved) and match:
        seat = table.seat(match.seat_to_move)
        is_their_own = logged.key is not None and logged.key == seat.key
        if is_their_own and seat.stand_in and not seat.left:  # Whoever makes a move of their own needs no stand-in.
            table = _amended(table, Amended((replace(seat, stand_in=False),)))
        match = _moved(match, event, is_their_own, version, logged.at)
        match = _scored(match, table) if match.game.over else match
    elif isinstance(event, Checkpoint):
        return opened(logged, version)
    elif isinstance(event, Amended):
        table = _amended(table, event)
        match = match and _following(match, state.table, table)
    elif isinstance(event, Shaken):
        table = replace(table, randomness=table.randomness | {str(logged.key): event.randomness})
    elif isinstance(event, Rebooked):
        match = match and _rebooked(match, event, by_club=logged.key is None)
    elif isinstance(event, Charged):
        table = replace(table, latest_extra=event.extra)
    elif isinstance(event, Rehosted):
        table = score_card.rehosted(table, event.host)
    elif isinstance(event, ExtraMarked | Overruled | SlotsSwapped | Excused | RoundEnded):
        pass  # Only the tab, or the score card, reads it.
    elif match is None or isinstance(event, Moved):
        raise ValueError("a move before the first game")
    elif isinstance(event, Ticked):
        match = _ticked(match, event)
    else:
        match = replace(_entered(match, event, table), moved_version=version, moved_at=logged.at)
    timer_set = state.timer_set if table.settings.timer == state.table.settings.timer else logged.at
    touched = logged.at if logged.key else state.touched
    following = State(table, match, version, state.checkpoint, touched, timer_set, charged(state, logged, table))
    return score_card.followed(state, logged, following) if table.fixture else following


def _vouched(table: Table, match: Match) -> tuple[Table, Match]:
    """Whoever the table's own people play with is one of them. Sitting down, or starting a game, earns nothing."""
    seats = tuple(replace(seat, may_host=True) if seat.id in match.deal.seats else seat for seat in table.seats)
    return replace(table, seats=seats), replace(match, vouched=True)


def _dealt(table: Table, deal: Deal, version: int = 0, at: float = 0.0) -> Match:
    first = None if deal.first is None else table.seat(deal.first).name
    game = start_game(deal.settings.in_force, [table.seat(seat).name for seat in deal.seats], first)
    tally = TalliedGame.start(game.referee, len(deal.seats)) if deal.settings.dice == "tally" else None
    return Match(deal, game, version, at, deal.settings, tally=tally)


def _as_it_ended(table: Table, earlier: Earlier) -> Match:
    match = _dealt(table, earlier.deal)
    for entry in earlier.entries:
        match = _entered(match, Tallied(entry), table)
    return replace(
        match,
        settings=earlier.settings,
        bought=earlier.bought,
        struck=earlier.struck,
        corrected=earlier.corrected,
        loser=match.loser if earlier.loser is None else earlier.loser,
        house=(match.loser,) if earlier.on_the_house and match.loser is not None else earlier.house,
    )


def _has_all_seats(table: Table, deal: Deal) -> bool:
    return set(deal.seats) <= {seat.id for seat in table.seats}


def _moved(match: Match, event: Moved, is_their_own: bool, version: int, at: float) -> Match:
    return replace(
        match,
        moved_version=version,
        moved_at=at,
        game=match.game.play(event.move, event.dice),
        throws=match.throws + bool(event.dice),
        moves=match.moves + 1,
        idle=_idle_after(match, event, is_their_own) if match.idle or event.by else (),
        moved_by=event.by,
        tables_moves=match.tables_moves + 1 if event.by == BY_THE_TABLE else 0,
        undone=None,
    )


def _scored(match: Match, table: Table) -> Match:
    """Notes who has lost, if anyone has, and for whom the house buys at that moment."""
    game = match.game
    loser = match.tally.loser if match.tally else game.round.seat if game.over else None
    house = tuple(player for player, seat in enumerate(match.deal.seats) if table.seat(seat).house)
    return replace(match, loser=loser, house=house)


def _idle_after(match: Match, event: Moved, is_their_own: bool) -> tuple[int, ...]:
    """A cup that the table or a neighbour raises says nothing of whether its player is there."""
    if event.by == BY_THE_TABLE or not (event.by or is_their_own):
        return match.idle
    others = tuple(seat for seat in match.idle if seat != match.seat_to_move)
    return (*others, match.seat_to_move) if event.by == "timer" else others


def _entered(match: Match, event: Tallied | Undone | Abandoned, table: Table) -> Match:
    if isinstance(event, Abandoned):
        return replace(match, abandoned=True, undone=None)
    if isinstance(event, Undone):
        return _undone(match, table)
    if not match.tally:
        raise ValueError("a result in a game that is not tallied")
    return _scored(replace(match, tally=match.tally.after(event.entry), moves=match.moves + 1), table)


def _undone(match: Match, table: Table) -> Match:
    if not match.can_undo:
        raise ValueError("an undo where there can be none")
    if not match.tally:
        match = replace(match, game=match.game.undo(), undone=match.game.latest_steps[-1])
    elif match.earlier and len(match.tally.entries) == 1:
        return match.earlier
    else:
        match = replace(match, tally=match.tally.undo())
    match = _scored(match, table)
    return replace(match, bought=False, struck=False) if match.running else match


def _ticked(match: Match, event: Ticked) -> Match:
    if event.number == match.deal.number:
        return replace(match, bought=event.bought)
    return replace(match, earlier=_ticked(match.earlier, event)) if match.earlier else match


def _rebooked(match: Match, event: Rebooked, by_club: bool) -> Match:
    """The club's word can cross an undo on its way here, and then speaks of an ending that is no more."""
    if event.number != match.deal.number:
        return replace(match, earlier=_rebooked(match.earlier, event, by_club)) if match.earlier else match
    if match.running:
        return match
    if match.loser is not None and event.loser not in (None, match.loser):
        match = replace(match, loser=event.loser, bought=False)
    return replace(match, struck=event.struck, corrected=match.corrected or by_club)


def _following(match: Match, before: Table, table: Table) -> Match:
    """A game takes on new names, and a new stake while it runs. All other settings are the next game's."""
    stake, per_head = table.settings.stake, table.settings.per_head
    if match.running and (stake, per_head) != (before.settings.stake, before.settings.per_head):
        match = replace(match, settings=replace(match.settings, stake=stake, per_head=per_head))
    earlier = match.earlier
    earlier = _following(earlier, before, table) if earlier and _has_all_seats(table, earlier.deal) else None
    return replace(match, game=_under_present_names(match.game, table, match.deal), earlier=earlier)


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
        replaced=table.replaced if event.replaced is None else event.replaced,
    )


def _under_present_names(game: Game, table: Table, deal: Deal) -> Game:
    names = tuple(table.seat(seat).name for seat in deal.seats)
    return game if names == game.players else game.renamed(names)
