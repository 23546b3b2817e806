"""Makes the view of a table."""

from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from dicecup.games.calls import possible_calls
from dicecup.games.dice import Dice, together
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
from dicecup.table.settings import Settings
from dicecup.table.state import Match, Seat, State, Table
from dicecup.table.together import cups_down, tables_move, throws_together
from dicecup.table.view import (
    CallView,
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
    """Makes one table's views. Most moves change little, so it keeps the parts whose sources are the very same."""

    __slots__ = ("_commitment", "_game", "_idle", "_last_round", "_pace", "_seats", "_seed", "_standing", "_table")

    def __init__(self, pace: float) -> None:
        self._pace = pace
        self._table: Table | None = None
        self._idle: tuple[int, ...] = ()
        self._game: Game | None = None
        self._seed: str | None = None
        self._commitment: str | None = None

    def view(self, state: State) -> View:
        table, match, running = state.table, state.match, state.running
        idle = match.idle if match else ()
        if table is not self._table or idle != self._idle:
            self._table, self._idle = table, idle
            self._seats = [_seat(seat, table.host, seat.id in idle) for seat in table.seats]
        seed = running.deal.seed if running else table.seed
        if seed is not self._seed:
            self._seed, self._commitment = seed, seed and commitment_to(seed)
        game = self._game_view(match, running=running is not None) if match else None
        if game and match and match.settings is not table.settings:
            game.settings = _own_settings(match.settings, table.settings)
        if game and throws_together(state):
            game.together, game.cups_down, game.table_moves = True, cups_down(state), bool(tables_move(state))
        played = running.game if running and not running.tally else None
        if game and table.settings.timer and (due := due_move(state, self._pace)) and due.by == "timer":
            game.deadline = due.at
        return View(
            code=table.code,
            version=state.version,
            players=[
                seat.name
                for seat in table.seats
                if (running or not seat.left) and not (seat.sitting_out and table.fixture)
            ],
            to_move=played.to_move if played else None,
            legal=played.legal if played else (),
            over=bool(match and not running),
            loser=None if not match or match.loser is None else match.game.players[match.loser],
            settings=table.settings,
            seats=self._seats,
            game=game,
            commitment=self._commitment,
            claim=table.claim,
            sleeps_at=state.sleeps_at,
            club=table.counts_for is not None,
            cut_off=table.cut_off,
            extra=table.latest_extra,
            tournament=_fixture(table.fixture) if table.fixture else None,
        )

    def _game_view(self, match: Match, running: bool) -> GameView:
        if match.tally:
            return _tallied(match, match.tally)
        game, deal = match.game, match.deal
        past, round_, over = game.past, game.round, game.over
        self._bring_up_to(game)
        view = GameView(
            number=deal.number,
            game=deal.settings.game,
            real_dice=match.real_dice,
            dice_count=past.referee.turn.dice,
            seats=deal.seats,
            players=past.players,
            phase="abandoned" if match.abandoned else round_.phase.value,
            player=None if match.abandoned else round_.seat,
            round=len(past.rounds) + (not over),
            order=round_.order or (tuple(range(len(deal.seats))) if running else ()),
            score=self._standing.score,
            turns=self._standing.turns,
            moved_at=match.moved_at,
            last=_last(game, match.moved_by),
            last_round=self._last_round,
            can_undo=match.can_undo,
            undone=match.undone and _step(match.undone),
            bought=match.bought,
            struck=match.struck,
        )
        if not past.rounds and game.first is None:
            throws = [(step.seat, step.thrown[0]) for step in past.roll_off_steps]
            view.roll_off = RollOffView(throws, past.roll_off.contenders)
        if over:
            view.buys_for, view.on_the_house = len(deal.seats), match.on_the_house
        elif running and round_.phase is not Phase.ROLL_OFF:
            view.turn = _open_turn(game)
            *_, view.best, view.to_beat, view.at_stake, view.reason = self._standing
            if view.real_dice:
                view.calls = _calls(game)
        return view

    def _bring_up_to(self, game: Game) -> None:
        before, self._game = self._game, game
        if not before or game.past is not before.past:
            finished = game.past.rounds
            self._last_round = _round(game, len(finished), finished[-1].outcome) if finished else None
        elif game.round is before.round:
            return
        self._standing = _standing(game)


class _Standing(NamedTuple):
    """What the finished turns of the round say."""

    score: ScoreView
    turns: list[TurnView]
    best: int | None = None
    to_beat: int | None = None
    at_stake: int | None = None
    reason: ReasonView | None = None


def view_of(state: State, pace: float = 1.0) -> View:
    return Viewer(pace).view(state)


def rounds_of(game: Game) -> list[RoundView]:
    return [_round(game, number, outcome) for number, outcome in enumerate(game.rounds, 1)]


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
        player=tally.loser,
        round=0,
        order=tally.playing if match.running else (),
        score=_score(referee, tally.score),
        turns=[],
        moved_at=match.moved_at,
        can_undo=match.can_undo,
        buys_for=None if tally.loser is None else len(deal.seats),
        bought=match.bought,
        struck=match.struck,
        on_the_house=match.on_the_house and tally.loser is not None,
        tally=TallyView(entries, referee.score.half_losers(tally.score), tally.feat),
    )


def _own_settings(game: Settings, table: Settings) -> Settings | None:
    """A game's settings, where they differ from the table's in more than what holds for any game."""
    own = replace(game, **{name: getattr(table, name) for name in _THE_TABLES_OWN})
    return None if own == table else own


def _fixture(fixture: Fixture) -> FixtureView:
    goal, losers = fixture.goal, fixture.losers
    return FixtureView(
        name=fixture.name,
        stage=fixture.stage,
        round=fixture.round,
        table=fixture.table,
        played=len(losers),
        to_play=goal.games or None,
        stay=goal.stay or None,
        lives={seat_at(place): lives for place, lives in enumerate(goal.lives_left(losers))},
        losses=dict(Counter(map(seat_at, losers.values()))),
        done=fixture.done,
        closed=fixture.closed,
    )


def _seat(seat: Seat, host: str, idle: bool) -> SeatView:
    is_host = seat.key == host and not seat.unclaimed
    flags = (seat.sitting_out, seat.stand_in, seat.left, seat.unclaimed, seat.may_host, idle, seat.house)
    return SeatView(seat.id, seat.name, is_host, seat.bot, *flags)


def _standing(game: Game) -> _Standing:
    referee, turns, score = game.referee, game.round.turns, game.round.score
    if not (ranked := turns and referee.round.best_first(turns)):
        return _Standing(_score(referee, score), _turns(game, turns))
    to_beat = referee.round.to_beat(turns)
    reason = referee.round.reason(turns, game.players, finished=False)
    return _Standing(
        _score(referee, score),
        _turns(game, turns),
        best=ranked[0].seat,
        to_beat=to_beat.seat if to_beat else None,
        at_stake=referee.score.at_stake(score, turns, ranked[0]),
        reason=ReasonView(*reason) if reason else None,
    )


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
    past = game.past
    steps = game.latest_steps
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


class _Keeping(NamedTuple):
    turned: dict[str, Dice]
    unkeepable: dict[int, str]
    keep_more: str | None
    must_keep: Dice
    set_aside: Dice


@lru_cache(maxsize=16384)
def _keeping(rules: TurnRules, turn: Turn) -> _Keeping:
    used = {kept: rules.dice_used(turn, kept) for kept in rules.keeps(turn)}
    turned = {throw_move(kept): dice for kept, dice in used.items() if dice != kept}
    keepable = {face for dice in used.values() for face in dice}
    least, keep_more = rules.kept_anyway(turn), rules.why_not_keep(turn, turn.kept)
    others = (face for face in turn.dice if face not in keepable)
    unkeepable = {face: why for face in others if (why := rules.why_not_keep(turn, together(least, (face,))))}
    aside = rules.set_aside(turn)
    return _Keeping(turned, unkeepable, keep_more, least if keep_more else (), () if aside == turn.kept else aside)


def _calls(game: Game) -> list[CallView]:
    if game.round.phase is Phase.LIFT:
        lifts = (lift for lift in map(parse_move, game.calls) if isinstance(lift, Lift))
        return [CallView(lift.move, lift.hand, game.cup.throws) for lift in lifts]
    return [] if game.turn.throws else _turn_calls(game.referee, game.round.terms)


@lru_cache(maxsize=256)
def _turn_calls(referee: Referee, terms: Terms) -> list[CallView]:
    return [CallView(call.move, *call) for call in possible_calls(referee, terms)]
