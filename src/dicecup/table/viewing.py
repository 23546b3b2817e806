"""Makes the view of a table."""

from functools import lru_cache
from typing import Any

from dicecup.games.calls import possible_calls
from dicecup.games.dice import Dice
from dicecup.games.game import Game
from dicecup.games.moves import throw_move
from dicecup.games.position import Phase, Step
from dicecup.games.referee import Referee
from dicecup.games.round import Terms, Turns
from dicecup.games.score import Outcome
from dicecup.games.turn import Turn, TurnRules
from dicecup.table.due import due_move
from dicecup.table.fair import commitment_to
from dicecup.table.state import Match, Seat, State
from dicecup.table.view import (
    CallView,
    GameView,
    OpenTurn,
    ReasonView,
    RollOffView,
    RoundView,
    SeatView,
    StepView,
    TurnView,
    View,
)


def view_of(state: State, pace: float = 1.0) -> View:
    table, match, running = state.table, state.match, state.running
    seed = running.deal.seed if running else table.seed
    game = _game(match) if match else None
    if game and table.settings.timer and (due := due_move(state, pace)) and due.by == "timer":
        game.deadline = due.at
    return View(
        code=table.code,
        version=state.version,
        players=[seat.name for seat in table.seats if running or not seat.left],
        to_move=running.game.to_move if running else None,
        legal=running.game.legal if running else (),
        over=bool(match and not running),
        loser=match.game.loser if match else None,
        settings=table.settings,
        seats=[_seat(seat, table.host) for seat in table.seats],
        game=game,
        commitment=seed and commitment_to(seed),
        claim=table.claim,
        sleeps_at=state.sleeps_at,
        club=table.club is not None,
    )


def rounds_of(game: Game) -> list[RoundView]:
    return [_round(game, number, outcome) for number, outcome in enumerate(game.rounds, 1)]


def _seat(seat: Seat, host: str) -> SeatView:
    is_host = seat.key == host and not seat.unclaimed
    flags = (seat.sitting_out, seat.stand_in, seat.left, seat.unclaimed, seat.may_host)
    return SeatView(seat.id, seat.name, is_host, seat.bot, *flags)


def _game(match: Match) -> GameView:
    game, deal = match.game, match.deal
    round_, finished = game.round, game.past.rounds
    view = GameView(
        number=deal.number,
        game=deal.settings.game,
        real_dice=match.real_dice,
        dice_count=game.referee.turn.dice,
        seats=deal.seats,
        players=game.players,
        phase="abandoned" if match.abandoned else round_.phase.value,
        player=None if match.abandoned else round_.seat,
        round=len(finished) + (not game.over),
        order=round_.order or (tuple(range(len(deal.seats))) if match.running else ()),
        board=game.referee.score.board(round_.score),
        turns=_turns(round_.turns),
        moved_at=match.moved_at,
        last=_last(game, match.moved_by),
        can_undo=bool(match.earlier) and not match.abandoned,
        undone=match.undone and _step(match.undone),
        bought=match.bought,
    )
    if finished:
        view.last_round = _round(game, len(finished), finished[-1].outcome)
    elif game.first is None:
        throws = [(step.seat, step.thrown[0]) for step in game.past.roll_off_steps]
        view.roll_off = RollOffView(throws, game.past.roll_off.contenders)
    if game.over:
        view.buys_for = len(deal.seats)
    elif match.running and round_.phase is not Phase.ROLL_OFF:
        view.turn = _open_turn(game)
        _add_standing(view, game)
        if match.real_dice:
            view.calls = _calls(game)
    return view


def _add_standing(view: GameView, game: Game) -> None:
    referee, turns = game.referee, game.round.turns
    if ranked := referee.round.best_first(turns):
        to_beat = referee.round.to_beat(turns)
        reason = referee.round.reason(turns, game.players, finished=False)
        view.best, view.to_beat = ranked[0].seat, to_beat.seat if to_beat else None
        view.at_stake = referee.score.at_stake(game.round.score, turns, ranked[0])
        view.reason = ReasonView(*reason) if reason else None


def _turns(turns: Turns) -> list[TurnView]:
    return [TurnView(turn.seat, turn.hand, turn.throws, turn.dice, turn.covered) for turn in turns]


def _round(game: Game, number: int, outcome: Outcome[Any]) -> RoundView:
    board = game.referee.score.board
    reasons = [ReasonView(*reason) for reason in game.reasons(outcome)]
    boards = board(outcome.before), board(outcome.settlement.after)
    return RoundView(number, _turns(outcome.turns), outcome.winner, outcome.loser, reasons, *boards)


def _step(step: Step) -> StepView:
    return StepView(step.seat, step.move, step.thrown, step.turn.dice, step.turn.kept, step.turn.throws)


def _last(game: Game, by: str | None) -> StepView | None:
    past = game.past
    steps = game.round_steps or (past.rounds[-1].steps if past.rounds else past.roll_off_steps)
    if not steps:
        return None
    view = _step(steps[-1])
    view.by = by
    view.roll_off = steps is past.roll_off_steps
    view.ends_turn = not game.turn.throws
    view.ends_round = bool(past.rounds) and not game.round_steps
    return view


def _open_turn(game: Game) -> OpenTurn:
    if game.round.phase is Phase.LIFT:
        return OpenTurn(game.cup.dice, game.cup.dice, game.cup.throws, game.throw_limit, None)
    turn = game.turn
    return OpenTurn(turn.dice, turn.kept, turn.throws, game.throw_limit, game.hand, *_keeping(game.referee.turn, turn))


@lru_cache(maxsize=4096)
def _keeping(rules: TurnRules, turn: Turn) -> tuple[dict[str, Dice], dict[int, str]]:
    used = {kept: rules.dice_used(turn, kept) for kept in rules.keeps(turn)}
    turned = {throw_move(kept): dice for kept, dice in used.items() if dice != kept}
    keepable = {face for dice in used.values() for face in dice}
    reasons = {face: rules.why_not_keep(turn, tuple(sorted((*turn.kept, face)))) for face in turn.dice}
    return turned, {face: why for face, why in reasons.items() if why and face not in keepable}


def _calls(game: Game) -> list[CallView]:
    if game.round.phase is Phase.LIFT:
        return [CallView(move, move.partition(" ")[2], game.cup.throws) for move in game.calls]
    return [] if game.turn.throws else _turn_calls(game.referee, game.round.terms)


@lru_cache(maxsize=256)
def _turn_calls(referee: Referee, terms: Terms) -> list[CallView]:
    return [CallView(call.move, *call) for call in possible_calls(referee, terms)]
