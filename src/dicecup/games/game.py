"""A game as an immutable value. It knows no variant: its referee's three layers decide everything."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from operator import attrgetter
from typing import Any, Final

from dicecup.errors import DicecupError, IllegalMove
from dicecup.games.calls import checked_call, hands_under, possible_calls, read_lift, with_throws
from dicecup.games.catalogue import referee_for, resolve_rules
from dicecup.games.checks import require
from dicecup.games.dice import Dice, DiceGiven, just_thrown, spell
from dicecup.games.menu import NO_MOVES, ONLY_LIFT, ONLY_ROLL, Menu, fall_of, why_not
from dicecup.games.moves import LIFT, ROLL, STAND, Call, Lift, Move, Stand, Throw, parse_move
from dicecup.games.position import FinishedRound, Past, Phase, Round, Step
from dicecup.games.referee import Referee
from dicecup.games.roll_off import RollOff
from dicecup.games.round import Reason, TurnResult
from dicecup.games.rules import CLASSIC, Rules, RuleValue
from dicecup.games.score import Outcome, clockwise
from dicecup.games.scoreboard import Scoreboard
from dicecup.games.turn import NEW_TURN, Hand, Turn
from dicecup.names import clean_name, name_key

MIN_PLAYERS, MAX_PLAYERS = 2, 32

_ROLL = Throw((), covered=False)
_is_covered = attrgetter("covered")


# The type checker keeps the fields unchanged: a frozen dataclass takes three times as long to make, on every move.
@dataclass(slots=True, repr=False, unsafe_hash=True)
class Game:
    """A position and how it came about. Make one with `new_game`, and the next with `play`."""

    past: Final[Past]
    round: Final[Round]
    turn: Final[Turn]
    round_steps: Final[tuple[Step, ...]]
    menu: Final[Menu] = field(compare=False)

    @property
    def referee(self) -> Referee:
        return self.past.referee

    @property
    def rules(self) -> Rules:
        return self.past.referee.rules

    @property
    def players(self) -> tuple[str, ...]:
        return self.past.players

    @property
    def first(self) -> str | None:
        """Who opens the game, if it has no roll-off."""
        named = self.past.roll_off.decided and not self.past.roll_off_steps
        return self.players[self.past.roll_off.seat] if named else None

    @property
    def over(self) -> bool:
        return self.menu is NO_MOVES

    @property
    def loser(self) -> str | None:
        return self.players[self.round.seat] if self.over else None

    @property
    def to_move(self) -> str | None:
        return None if self.over else self.past.players[self.round.seat]

    @property
    def legal(self) -> tuple[str, ...]:
        return self.menu.legal

    @property
    def calls(self) -> tuple[str, ...]:
        """The further moves that real dice allow: a whole turn, or a lifted cup, by its result."""
        if self.round.phase is Phase.LIFT:
            possible = hands_under(self.cup, self.referee)
            return tuple(Lift(hand).move for hand in self.referee.turn.hands if hand in possible)
        if self.round.phase is Phase.THROW and not self.turn.throws:
            return tuple(call.move for call in possible_calls(self.referee, self.round.terms))
        return ()

    @property
    def dice(self) -> Dice:
        """The dice on the table in the turn under way."""
        return self.turn.dice

    @property
    def kept(self) -> Dice:
        """Those of them that stayed out of the cup for the last throw."""
        return self.turn.kept

    @property
    def throws(self) -> int:
        return self.turn.throws

    @property
    def hand(self) -> Hand:
        """What the dice on the table count as now."""
        return self.referee.turn.hand(self.turn) if self.turn.throws else None

    @property
    def throw_limit(self) -> int:
        return min(self.round.terms.limit, self.past.referee.turn.longest(self.turn))

    @property
    def turns(self) -> tuple[TurnResult, ...]:
        """The finished turns of the round under way."""
        return self.round.turns

    @property
    def cup(self) -> TurnResult:
        """The covered turn that is lifted next."""
        return next(filter(_is_covered, self.round.turns))

    @property
    def score(self) -> dict[str, Any]:
        return self.referee.score.board(self.round.score)

    @property
    def scoreboard(self) -> Scoreboard:
        return self.referee.score.scoreboard(self.round.score)

    @property
    def playing(self) -> tuple[int, ...]:
        """The seats that are not safe."""
        return self.referee.score.playing(self.round.score)

    @property
    def rounds(self) -> tuple[Outcome[Any], ...]:
        """The finished rounds, void ones too."""
        return tuple(finished.outcome for finished in self.past.rounds)

    @property
    def steps(self) -> tuple[Step, ...]:
        """Every move so far."""
        finished = (each.steps for each in self.past.rounds)
        return tuple(chain(self.past.roll_off_steps, *finished, self.round_steps))

    @property
    def latest_steps(self) -> tuple[Step, ...]:
        """The moves of the round, or the roll-off, that the last move was in."""
        return self.round_steps or (self.past.rounds[-1].steps if self.past.rounds else self.past.roll_off_steps)

    def reasons(self, outcome: Outcome[Any]) -> list[Reason]:
        """Why a finished round ended as it did, then what followed from it."""
        why = self.referee.round.reason(outcome.turns, self.players, finished=True)
        return [*filter(None, [why]), *self.referee.score.reasons(outcome, self.players)]

    def dice_for(self, move: str) -> int:
        """How many dice a legal move throws or shows."""
        require(move, str, "move", IllegalMove)
        if throw := self.menu.throws.get(move):
            return 0 if throw.covered else self.past.referee.turn.dice - len(throw.kept)
        if move == LIFT and self.round.phase is Phase.LIFT:
            return self.referee.turn.dice - len(self.cup.dice)
        return 1 if self.round.phase is Phase.ROLL_OFF else 0

    def play(self, move: str, dice: DiceGiven = ()) -> "Game":
        """The game after a move. `dice` is a cup to throw from, the faces thrown, or all the faces on the table."""
        if type(move) is not str:
            require(move, str, "move", IllegalMove)
        try:
            throw = self.menu.throws.get(move)
            return self._throw(move, throw, dice) if throw else self._play_other(parse_move(move), dice)
        except IllegalMove as error:
            position = {"player": self.to_move, "move": move, "legal": list(self.legal), "hand": self.hand}
            error.facts = position | {"dice": spell(self.turn.dice), "kept": spell(self.turn.kept)} | error.facts
            raise

    def restart(self) -> "Game":
        """This game before its first move."""
        return start_game(self.rules, self.players, self.first)

    def renamed(self, players: Iterable[str]) -> "Game":
        """The same game under other names, in the same seats."""
        return replace(self, past=self.past._replace(players=start_game(self.rules, players).players))

    def undo(self) -> "Game":
        """The game before its last move. Only that move's round is played again."""
        past = self.past
        if self.round_steps:
            start = _new_round(past, self.round.score, self.round.order[0])
        elif past.rounds:
            outcome = past.rounds[-1].outcome
            start = _new_round(past._replace(rounds=past.rounds[:-1]), outcome.before, outcome.turns[0].seat)
        elif past.roll_off_steps:
            start = self.restart()
        else:
            raise IllegalMove("nothing-to-undo")
        return _play_through(start, [(step.move, step.thrown) for step in self.latest_steps[:-1]])

    def __repr__(self) -> str:
        state = f"loser={self.loser!r}" if self.over else f"to_move={self.to_move!r} dice={spell(self.dice)!r}"
        return f"<Game {self.rules.game} round={len(self.past.rounds) + 1} {state}>"

    def __reduce__(self) -> tuple[Callable[..., "Game"], tuple[Any, ...]]:
        # A game travels to another process as its moves, and meets that process's own referee.
        return _replay, (self.rules, self.players, self.first, [(step.move, step.thrown) for step in self.steps])

    def _play_other(self, move: Move | None, dice: DiceGiven) -> "Game":
        """Any move but a turn's legal throw."""
        phase = self.round.phase
        if phase is Phase.THROW:
            if isinstance(move, Stand) and STAND in self.menu.legal:
                step = Step(self.round.seat, STAND, just_thrown(dice, (), 0), self.turn)
                return self._end_turn(step, self.past.referee.turn.hand(self.turn))
            if isinstance(move, Call):
                return self._call(move, dice)
            raise IllegalMove(why_not(move, self.referee.turn, self.turn, self.round.terms))
        if phase is Phase.LIFT:
            return self._lift(move, dice)
        if phase is Phase.ROLL_OFF:
            return self._roll_off(move, dice)
        raise IllegalMove("game-over", loser=self.loser)

    def _roll_off(self, move: Move | None, dice: DiceGiven) -> "Game":
        if move != _ROLL:
            raise IllegalMove("roll-off-first")
        thrown = just_thrown(dice, (), 1)
        referee, players, roll_off, steps, _ = self.past
        step = Step(self.round.seat, ROLL, thrown, Turn(thrown, throws=1))
        past = Past(referee, players, roll_off.after(thrown[0]), (*steps, step), ())
        return _opening(past, self.round.score)

    def _throw(self, move: str, throw: Throw, dice: DiceGiven) -> "Game":
        referee, round_ = self.past.referee, self.round
        kept, covered = throw
        throws = self.turn.throws + 1
        thrown = just_thrown(dice, kept, 0 if covered else referee.turn.dice - len(kept))
        fall = fall_of(referee.turn, referee.round, kept, thrown, throws, covered)
        step = Step(round_.seat, move, thrown, fall.turn)
        if fall.is_last or throws == round_.terms.limit:
            return self._end_turn(step, fall.hand)
        return Game(self.past, round_, fall.turn, (*self.round_steps, step), fall.menu(round_.terms))

    def _end_turn(self, step: Step, hand: Hand) -> "Game":
        dice, _, throws, covered = step.turn
        result = TurnResult(step.seat, hand, throws, dice, covered, False)
        return self._go_on(step, (*self.round.turns, result))

    def _call(self, said: Call, dice: DiceGiven) -> "Game":
        if self.turn.throws:
            raise IllegalMove("call-mid-turn")
        call = checked_call(said, self.referee, self.round.terms)
        hand, throws, covered = with_throws(call, self.referee, self.round.terms)
        step = Step(self.round.seat, call.move, just_thrown(dice, (), 0), Turn(throws=throws, covered=covered))
        return self._go_on(step, (*self.round.turns, TurnResult(step.seat, hand, throws, covered=covered, called=True)))

    def _lift(self, move: Move | None, dice: DiceGiven) -> "Game":
        if not isinstance(move, Lift):
            raise IllegalMove("lift-first")
        cup, said = self.cup, move.hand
        referee = self.past.referee
        thrown = just_thrown(dice, cup.dice, 0 if said else referee.turn.dice - len(cup.dice))
        called: Hand = None
        if said or cup.called:
            called, thrown = read_lift(said or spell(thrown), cup, referee)
        fall = fall_of(referee.turn, referee.round, cup.dice, thrown, cup.throws, False)
        shown = TurnResult(cup.seat, called or fall.hand, cup.throws, fall.turn.dice, False, cup.called)
        step = Step(cup.seat, Lift(called).move if cup.called else LIFT, thrown, fall.turn)
        turns = self.round.turns
        at = turns.index(cup)
        return self._go_on(step, (*turns[:at], shown, *turns[at + 1 :]))

    def _go_on(self, step: Step, turns: tuple[TurnResult, ...]) -> "Game":
        """After a turn or a lift: the next turn, the next cup, or the end of the round."""
        past, round_, steps = self.past, self.round, (*self.round_steps, step)
        if len(turns) < len(round_.order):
            return _next_turn(past, round_.score, round_.order, turns, steps)
        for turn in turns:
            if turn.covered:
                lifting = Round(Phase.LIFT, turn.seat, round_.score, round_.order, turns, round_.terms)
                return Game(past, lifting, NEW_TURN, steps, ONLY_LIFT)
        return _end_round(past, round_.score, turns, steps)


def new_game(
    game: str,
    players: Iterable[str],
    *,
    rules: str = CLASSIC,
    house: Mapping[str, RuleValue] | None = None,
    first: str | None = None,
) -> Game:
    """A game before its first move. `rules` names a preset, `house` overrides it, and `first` skips the roll-off."""
    return start_game(resolve_rules(game, rules, house), players, first)


def start_game(rules: Rules, players: Iterable[str], first: str | None = None) -> Game:
    names = _names(players)
    if first is not None:
        require(first, str, "first")
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise DicecupError("player-count", count=len(names), least=MIN_PLAYERS, most=MAX_PLAYERS)
    seats: dict[str, int] = {}
    for seat, name in enumerate(names):
        if seats.setdefault(name_key(name), seat) != seat:
            raise DicecupError("name-taken", name=name)
    if first is not None and name_key(first) not in seats:
        raise DicecupError("unknown-player", name=first, valid=list(names))
    referee = referee_for(rules)
    if first is None and not referee.score.rolls_off:
        first = names[0]
    contenders = tuple(seats.values()) if first is None else (seats[name_key(first)],)
    return _opening(Past(referee, names, RollOff(contenders)), referee.score.start(len(names)))


def _names(players: Iterable[str]) -> tuple[str, ...]:
    require(players, Iterable, "players")
    names = [players] if isinstance(players, str) else list(players)
    for seat, name in enumerate(names):
        require(name, str, f"players[{seat}]")
    return tuple(clean_name(name, longest=None) for name in names)


def _replay(rules: Rules, players: Sequence[str], first: str | None, moves: Iterable[tuple[str, Dice]]) -> Game:
    return _play_through(start_game(rules, players, first), moves)


def _play_through(game: Game, moves: Iterable[tuple[str, Dice]]) -> Game:
    for move, thrown in moves:
        game = game.play(move, thrown)
    return game


def _opening(past: Past, score: Any) -> Game:
    if past.roll_off.decided:
        return _new_round(past, score, past.roll_off.seat)
    return Game(past, Round(Phase.ROLL_OFF, past.roll_off.seat, score), NEW_TURN, (), ONLY_ROLL)


def _new_round(past: Past, score: Any, opener: int) -> Game:
    return _next_turn(past, score, clockwise(past.referee.score.playing(score), opener), (), ())


def _next_turn(
    past: Past, score: Any, order: tuple[int, ...], turns: tuple[TurnResult, ...], steps: tuple[Step, ...]
) -> Game:
    referee = past.referee
    terms = referee.round.terms(len(order), turns, referee.score.is_loading(score))
    round_ = Round(Phase.THROW, order[len(turns)], score, order, turns, terms)
    return Game(past, round_, NEW_TURN, steps, fall_of(referee.turn, referee.round, (), (), 0, False).menu(terms))


def _end_round(past: Past, score: Any, turns: tuple[TurnResult, ...], steps: tuple[Step, ...]) -> Game:
    referee, players, roll_off, roll_off_steps, rounds = past
    winner, loser = referee.round.verdict(turns)
    settlement = referee.score.settle(score, turns, winner, loser)
    outcome = Outcome(turns, winner and winner.seat, loser and loser.seat, score, settlement)
    finished = FinishedRound(outcome, steps)
    past = Past(referee, players, roll_off, roll_off_steps, (*rounds, finished))
    if settlement.buyer is None:
        return _new_round(past, settlement.onward, settlement.opener)
    return Game(past, Round(Phase.OVER, settlement.buyer, settlement.after), NEW_TURN, (), NO_MOVES)
