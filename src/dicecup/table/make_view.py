"""Makes the view of a table."""

from collections import Counter
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from dicecup.games.calls import possible_calls
from dicecup.games.catalogue import referee_for
from dicecup.games.dice import together
from dicecup.games.game import Game
from dicecup.games.moves import Lift, parse_move, throw_move
from dicecup.games.position import Phase, Step
from dicecup.games.referee import Referee
from dicecup.games.round import Terms, Turns
from dicecup.games.score import Outcome
from dicecup.games.tally import TalliedGame
from dicecup.games.turn import Turn, TurnRules
from dicecup.table.due import due_move
from dicecup.table.fair import commitment_to
from dicecup.table.fixture import Fixture, seat_at
from dicecup.table.score_card import is_done
from dicecup.table.settings import Settings
from dicecup.table.state import Match, Seat, State
from dicecup.table.together import cups_down, tables_move, throws_together
from dicecup.table.view import (
    CallView,
    ClaimView,
    EntryView,
    FixtureView,
    GameView,
    OpenTurn,
    ReasonView,
    RollOffView,
    RoundView,
    ScoreView,
    SeatView,
    StepView,
    TallyView,
    TurnView,
    View,
)

_THE_TABLES_OWN = ("coach", "timer", "locked", "together", "loser_opens")


class Viewer:
    """Makes one table's views. A move changes little, so a view starts from what is known of the table and round."""

    __slots__ = ("_game", "_of_the_round", "_of_the_table", "_pace", "_sources")

    _of_the_round: GameView

    def __init__(self, pace: float) -> None:
        self._pace = pace
        self._sources: object = None  # of `_of_the_table`, while a game runs
        self._game: Game | None = None  # the source of `_of_the_round`

    def view(self, state: State) -> View:
        table, match, running = state.table, state.match, state.running
        sources = running and (table, running.deal, running.settings, running.idle)
        if not sources or sources != self._sources:
            self._sources, self._game, self._of_the_table = sources, None, _of_the_table(state)
        view = replace(self._of_the_table, version=state.version, sleeps_at=state.sleeps_at)
        if not match:
            return view
        view.game = shown = _tallied(match, match.tally) if match.tally else self._played(match, bool(running))
        if match.settings is not table.settings:
            shown.settings = _own_settings(match.settings, table.settings)
        if running and not running.tally:
            view.to_move, view.legal = shown.players[running.game.round.seat], running.game.menu.legal
        if table.settings.together and throws_together(state):
            shown.together, shown.cups_down, shown.table_moves = True, cups_down(state), bool(tables_move(state))
        if table.settings.timer and (due := due_move(state, self._pace)) and due.by == "timer":
            shown.deadline = due.at
        return view

    def _played(self, match: Match, running: bool) -> GameView:
        before, game = self._game, match.game
        if not before or game.past is not before.past:
            self._of_the_round = _at_the_start_of_a_round(match, running)
        if not before or game.round is not before.round:
            self._of_the_round = _at_the_start_of_a_turn(self._of_the_round, match, running)
        self._game = game
        view = replace(self._of_the_round, moved_at=match.moved_at, last=_last(game, match.moved_by))
        if running and game.round.order:
            view.turn = _open_turn(game)
        if view.real_dice:
            view.can_undo, view.undone = match.can_undo, match.undone and _step(match.undone)
            view.calls = _calls(game) if view.turn else []
        return view


def view_of(state: State, pace: float = 1.0) -> View:
    return Viewer(pace).view(state)


def rounds_of(game: Game) -> list[RoundView]:
    return [_round(game, number, outcome) for number, outcome in enumerate(game.rounds, 1)]


def _of_the_table(state: State) -> View:
    """The view without its game."""
    table, match, running = state.table, state.match, state.running
    seed, idle = running.deal.seed if running else table.seed, match.idle if match else ()
    claim = table.claim
    return View(
        code=table.code,
        version=state.version,
        players=[
            seat.name for seat in table.seats if (running or not seat.left) and not (seat.sitting_out and table.fixture)
        ],
        to_move=None,
        legal=(),
        over=bool(match and not running),
        loser=None if not match or match.loser is None else match.game.players[match.loser],
        settings=table.settings,
        seats=[_seat(seat, table.host, seat.id in idle) for seat in table.seats],
        game=None,
        commitment=seed and commitment_to(seed),
        claim=ClaimView(claim.seat, claim.at) if claim else None,
        sleeps_at=state.sleeps_at,
        club=table.counts_for is not None,
        cut_off=table.cut_off,
        extra=table.latest_extra,
        tournament=_fixture(table.fixture, is_done(table)) if table.fixture else None,
        no_roll_off=not (running or referee_for(table.settings.in_force).score.rolls_off),
    )


def _at_the_start_of_a_round(match: Match, running: bool) -> GameView:
    game, deal = match.game, match.deal
    past, over = game.past, game.over
    view = GameView(
        number=deal.number,
        game=deal.settings.game,
        real_dice=match.real_dice,
        dice_count=past.referee.turn.dice,
        seats=deal.seats,
        players=past.players,
        phase="abandoned",
        player=None,
        round=len(past.rounds) + (not over),
        order=game.round.order or (tuple(range(len(deal.seats))) if running else ()),
        score=_score(past.referee, game.round.score),
        turns=[],
        moved_at=match.moved_at,
        bought=match.bought,
        struck=match.struck,
    )
    if past.rounds:
        view.last_round = _round(game, len(past.rounds), past.rounds[-1].outcome)
    elif game.first is None:
        view.roll_off = RollOffView(
            [(step.seat, step.thrown[0]) for step in past.roll_off_steps], past.roll_off.contenders
        )
    if over:
        view.buys_for, view.on_the_house = len(deal.seats), match.on_the_house
    return view


def _at_the_start_of_a_turn(of_the_round: GameView, match: Match, running: bool) -> GameView:
    game = match.game
    referee, (phase, seat, score, _, turns, _) = game.referee, game.round
    view = replace(of_the_round, turns=_turns(game, turns), best=None, to_beat=None, at_stake=None, reason=None)
    if not match.abandoned:
        view.phase, view.player = str(phase), seat if running else match.loser
    if ranked := running and turns and referee.round.best_first(turns):
        to_beat, reason = referee.round.to_beat(turns), referee.round.reason(turns, game.players, finished=False)
        view.best, view.to_beat = ranked[0].seat, to_beat.seat if to_beat else None
        view.at_stake, view.reason = referee.score.at_stake(score, turns, ranked[0]), reason and ReasonView(*reason)
    return view


def _tallied(match: Match, tally: TalliedGame) -> GameView:
    referee, deal = tally.referee, match.deal
    entries = [EntryView(*entry) for entry in tally.entries]
    return GameView(
        number=deal.number,
        game=deal.settings.game,
        real_dice=True,
        dice_count=referee.turn.dice,
        seats=deal.seats,
        players=match.game.players,
        phase="abandoned" if match.abandoned else "tally" if match.running else Phase.OVER.value,
        player=match.loser,
        round=0,
        order=tally.playing if match.running else (),
        score=_score(referee, tally.score),
        turns=[],
        moved_at=match.moved_at,
        can_undo=match.can_undo,
        buys_for=None if match.loser is None else len(deal.seats),
        bought=match.bought,
        struck=match.struck,
        on_the_house=match.on_the_house,
        tally=TallyView(entries, referee.score.half_losers(tally.score), tally.feat),
    )


def _own_settings(game: Settings, table: Settings) -> Settings | None:
    """A game's settings, where they differ from the table's in more than what holds for any game."""
    own = replace(game, **{name: getattr(table, name) for name in _THE_TABLES_OWN})
    return None if own == table else own


def _fixture(fixture: Fixture, done: bool) -> FixtureView:
    goal, losers = fixture.goal, fixture.losers
    entered = (seat_at(line.loser) for line in fixture.lines if line.slot == fixture.slot and line.number is None)
    return FixtureView(
        id=fixture.tournament,
        name=fixture.name,
        stage=fixture.stage,
        round=fixture.round,
        table=fixture.table,
        played=len(losers),
        to_play=goal.games or None,
        stay=goal.stay or None,
        lives={seat_at(place): lives for place, lives in enumerate(goal.lives_left(losers))},
        losses=dict(Counter(map(seat_at, losers.values()))),
        done=done,
        closed=fixture.closed,
        entered_loser=next(entered, None),
    )


def _seat(seat: Seat, host: str, idle: bool) -> SeatView:
    is_host = seat.key == host and not seat.unclaimed
    flags = (seat.sitting_out, seat.stand_in, seat.left, seat.unclaimed, seat.may_host, idle, seat.house)
    return SeatView(seat.id, seat.name, is_host, seat.bot, *flags, seat.person)


def _score(referee: Referee, score: Any) -> ScoreView:
    counted, stage, stack = referee.score.scoreboard(score)
    marks = {mark.name: counts for mark, counts, _ in counted if any(counts)}
    return ScoreView(marks, {mark.name: out_of for mark, _, out_of in counted if out_of}, stage, stack)


def _turns(game: Game, turns: Turns) -> list[TurnView]:
    feat = game.referee.turn.feat
    return [
        TurnView(turn.seat, turn.hand, turn.throws, turn.dice, turn.covered, bool(feat(turn.hand))) for turn in turns
    ]


def _round(game: Game, number: int, outcome: Outcome[Any]) -> RoundView:
    return RoundView(
        number=number,
        turns=_turns(game, outcome.turns),
        winner=outcome.winner,
        loser=outcome.loser,
        reasons=[ReasonView(*reason) for reason in game.reasons(outcome)],
        score=_score(game.referee, outcome.settlement.after),
    )


def _step(step: Step) -> StepView:
    return StepView(step.seat, step.move, step.thrown, step.turn.dice, step.turn.kept, step.turn.throws)


def _last(game: Game, by: str | None) -> StepView | None:
    steps = game.latest_steps
    if not steps:
        return None
    seat, move, thrown, (dice, kept, throws, _) = steps[-1]
    ends_round = not game.round_steps and bool(game.past.rounds)
    in_the_roll_off = steps is game.past.roll_off_steps
    return StepView(seat, move, thrown, dice, kept, throws, not game.turn.throws, ends_round, in_the_roll_off, by)


def _open_turn(game: Game) -> OpenTurn:
    if game.round.phase is Phase.LIFT:
        return OpenTurn(game.cup.dice, game.cup.dice, game.cup.throws, game.throw_limit, None)
    return _turn_under_way(game.past.referee.turn, game.turn, game.round.terms.limit)


@lru_cache(maxsize=16384)
def _turn_under_way(rules: TurnRules, turn: Turn, limit: int) -> OpenTurn:
    used = {kept: rules.dice_used(turn, kept) for kept in rules.keeps(turn, limit)}
    keepable = {face for dice in used.values() for face in dice}
    least, keep_more = rules.kept_anyway(turn), rules.why_not_keep(turn, turn.kept)
    others = (face for face in turn.dice if face not in keepable)
    aside = rules.set_aside(turn)
    return OpenTurn(
        dice=turn.dice,
        kept=turn.kept,
        throws=turn.throws,
        limit=min(limit, rules.longest(turn)),
        hand=rules.hand(turn) if turn.throws else None,
        turned={throw_move(kept): dice for kept, dice in used.items() if dice != kept},
        unkeepable={face: why for face in others if (why := rules.why_not_keep(turn, together(least, (face,))))},
        keep_more=keep_more,
        must_keep=least if keep_more else (),
        set_aside=() if aside == turn.kept else aside,
    )


def _calls(game: Game) -> list[CallView]:
    if game.round.phase is Phase.LIFT:
        lifts = (lift for lift in map(parse_move, game.calls) if isinstance(lift, Lift))
        return [CallView(lift.move, lift.hand, game.cup.throws) for lift in lifts]
    return [] if game.turn.throws else _turn_calls(game.referee, game.round.terms)


@lru_cache(maxsize=256)
def _turn_calls(referee: Referee, terms: Terms) -> list[CallView]:
    return [CallView(call.move, *call) for call in possible_calls(referee, terms)]
