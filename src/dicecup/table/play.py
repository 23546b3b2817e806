"""The moves that start, play, correct and end a table's games."""

from msgspec.structs import replace

from dicecup.errors import DicecupError, Forbidden, IllegalMove, MovedOn, Unknown
from dicecup.games.game import MIN_PLAYERS
from dicecup.games.moves import gives_result
from dicecup.games.position import Phase
from dicecup.table.commands import Command, Sender
from dicecup.table.events import Abandoned, Checkpoint, Moved, Rebooked, Shaken, Ticked, Undone
from dicecup.table.fair import commitment_to, fair_dice
from dicecup.table.rights import (
    require_current,
    require_field,
    require_host,
    require_scorekeeper,
    require_seated,
    require_trusted_at_a_club,
)
from dicecup.table.score_card import require_games_left, require_open
from dicecup.table.state import Deal, Match, Seat, State
from dicecup.table.together import may_lift

MAX_GAMES = 2000
# Real dice can be entered as ties for ever, and every view of a roll-off lists them all.
MAX_ROLL_OFF = 300


def start(state: State, command: Command, sender: Sender) -> Checkpoint:
    """Deals in everyone who is there, and not named in `without`. `seat` names who opens, instead of a roll-off."""
    require_current(state, command)
    if state.running:
        raise MovedOn("game-running")
    require_trusted_at_a_club(state.table, sender)
    require_games_left(state.table)
    table, number = state.table, state.match.deal.number + 1 if state.match else 1
    if number > MAX_GAMES:
        raise DicecupError("too-many-games", most=MAX_GAMES)
    # Whoever still has a stand-in has walked off, and should not go on losing games. A tournament spares nobody.
    gone = (seat for seat in table.seated if seat.stand_in and seat.key != sender.key and not table.fixture)
    away = {seat.id for seat in gone} | {seat.id for seat in table.seated if seat.sitting_out}
    away |= {_left_out(state, seat, sender).id for seat in command.without or ()}
    dealt = tuple(seat.id for seat in table.seated if seat.id not in away)
    if len(dealt) < MIN_PLAYERS:
        raise DicecupError("too-few-players")
    if command.seat is not None and command.seat not in dealt:
        raise DicecupError("not-in-the-game", name=require_seated(table, command.seat).name)
    seats = tuple(replace(seat, sitting_out=seat.id in away, stand_in=False) for seat in table.seated)
    deal = Deal(number, table.settings, dealt, _opener(state, dealt) if command.seat is None else command.seat)
    if table.settings.dice == "virtual":
        # One entry for each phone that is still there, in an order that leaves the server no choice.
        randomness = sorted(sent for key, sent in table.randomness.items() if table.knows(key))
        deal = replace(deal, seed=table.seed, randomness=tuple(randomness))
    claim = None if sender.key == table.host else table.claim
    return Checkpoint(replace(table, seats=seats, seed=sender.new_seed(), randomness={}, claim=claim), deal)


def _opener(state: State, dealt: tuple[int, ...]) -> int | None:
    """The last game's loser, if the table wants that and they are dealt in."""
    match = state.match
    if not state.table.settings.loser_opens or not match or match.loser is None:
        return None
    loser = match.deal.seats[match.loser]
    return loser if loser in dealt else None


def _left_out(state: State, seat_id: int, sender: Sender) -> Seat:
    """Only the host can leave out someone else who is there and awake."""
    seat = require_seated(state.table, seat_id)
    is_idle = bool(state.match and seat.id in state.match.idle)
    is_there = bool(seat.bot) or (seat.key in sender.connected and not is_idle)
    if is_there and sender.key not in (seat.key, state.table.host):
        raise MovedOn("seat-is-back", name=seat.name)
    return seat


def shake(state: State, command: Command, sender: Sender) -> Shaken:
    """A phone's randomness counts only if the phone had seen the commitment first."""
    if state.running or require_field(command.commitment, "commitment") != commitment_to(state.table.seed):
        raise MovedOn("other-commitment")
    return Shaken(require_field(command.randomness, "randomness"))


def move(state: State, command: Command, sender: Sender) -> Moved:
    require_current(state, command)
    match = _require_running(state)
    if match.tally:
        raise IllegalMove("results-only")
    if match.real_dice:
        require_scorekeeper(state.table, match, sender)
        if match.game.round.phase is Phase.ROLL_OFF and len(match.game.latest_steps) >= MAX_ROLL_OFF:
            raise DicecupError("game-too-long", most=MAX_ROLL_OFF)
        return Moved(command.move, tuple(command.dice or ()))
    seat = state.table.seat(match.seat_to_move)
    if (seat.key != sender.key or seat.left) and not may_lift(state, sender.key):
        raise Forbidden("not-your-turn", name=seat.name)
    if command.dice or gives_result(command.move):
        raise IllegalMove("real-dice-only")
    return thrown(match, command.move)


def thrown(match: Match, move: str, by: str | None = None) -> Moved:
    """A move with the virtual dice that it throws; people and bots get theirs alike."""
    assert match.deal.seed
    dice = fair_dice(match.deal.seed, match.deal.randomness, match.throws, match.game.dice_for(move))
    return Moved(move, dice, by)


def undo(state: State, command: Command, sender: Sender) -> Undone:
    require_current(state, command)
    require_open(state.table)
    match = state.match
    if match and not match.real_dice:
        raise IllegalMove("virtual-dice-stand")
    if match and match.corrected:
        raise IllegalMove("corrected-by-the-organiser") if state.table.fixture else IllegalMove("corrected-in-the-club")
    if not match or not match.can_undo:
        raise IllegalMove("nothing-to-undo")
    require_scorekeeper(state.table, match, sender)
    return Undone()


def abandon(state: State, command: Command, sender: Sender) -> Abandoned:
    require_host(state.table, sender)
    # Bots may be moving while the host confirms, so only another game makes this stale.
    if require_field(command.version, "version") < state.checkpoint:
        raise MovedOn("moved-on")
    _require_running(state)
    return Abandoned()


def tick(state: State, command: Command, sender: Sender) -> Ticked:
    return Ticked(_require_ended(state, command), bought=command.move == "bought")


def strike(state: State, command: Command, sender: Sender) -> Rebooked:
    require_host(state.table, sender)
    return Rebooked(_require_ended(state, command), struck=command.move == "strike")


def _require_ended(state: State, command: Command) -> int:
    number = require_field(command.number, "number")
    ended = state.match.deal.number - (state.match.loser is None) if state.match else 0
    if not 1 <= number <= ended:
        raise Unknown("no-such-game")
    return number


def _require_running(state: State) -> Match:
    if match := state.running:
        return match
    require_open(state.table)
    raise IllegalMove("no-game-running")
