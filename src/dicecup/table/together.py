"""Throwing together: the moves that hold no decision, which a table makes by itself."""

from dicecup.games.position import Phase
from dicecup.table.state import Match, State

BY_THE_TABLE = "table"


def throws_together(state: State) -> Match | None:
    """The game under way, if it is thrown together. Only virtual dice can be."""
    match = state.running if state.table.settings.together else None
    return match if match and not match.real_dice else None


def tables_move(state: State) -> str | None:
    """The move that the table makes next, if the next is its own. It is always the only legal one."""
    if not (match := throws_together(state)):
        return None
    game = match.game
    if game.round.phase is Phase.ROLL_OFF:
        follows = bool(game.past.roll_off_steps)
    elif game.round.phase is Phase.LIFT:
        follows = _is_lifting(match)
    else:
        follows = game.referee.round.own_cups and bool(game.turns) and not game.throws
    return game.legal[0] if follows and len(game.legal) == 1 else None


def cups_down(state: State) -> tuple[int, ...]:
    """The players whose cups came down with the opener's and are not raised yet. No dice are drawn for them so far."""
    match = throws_together(state)
    if not match or not match.game.referee.round.own_cups or not match.game.round_steps:
        return ()
    game = match.game
    return game.round.order[len(game.turns) + bool(game.throws) :]


def may_lift(state: State, key: str | None) -> bool:
    """Whether this key may start lifting the cups, whoever's is first."""
    match = throws_together(state)
    if not match or match.game.round.phase is not Phase.LIFT:
        return False
    in_the_round = {match.deal.seats[player] for player in match.game.round.order}
    return any(seat.id in in_the_round for seat in state.table.seats_of(key))


def _is_lifting(match: Match) -> bool:
    steps = match.game.round_steps
    return sum(step.turn.covered for step in steps) > sum(turn.covered for turn in match.game.turns)
