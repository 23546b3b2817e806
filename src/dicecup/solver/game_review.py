"""The review: every change in the players' chances is put down to a decision or to the dice."""

from collections.abc import Iterator
from typing import NamedTuple

from dicecup.games.checks import require
from dicecup.games.game import Game
from dicecup.games.moves import Call
from dicecup.games.position import Step
from dicecup.solver.advice import Advice, Adviser
from dicecup.solver.habits import costliest_habits, kind_of
from dicecup.solver.model import Chances, Progress
from dicecup.solver.results import Mistake, Point, Review, Split

# A smaller cost would be shown as 0.00 points. It counts in the split, but is not worth naming.
_NOTICEABLE = 5e-5


class _Moment(NamedTuple):
    """A move, with the position that it was made in and the chances once its dice had fallen."""

    game: Game
    advice: Advice
    step: Step
    after: Chances

    @property
    def round(self) -> int:
        return len(self.game.past.rounds) + 1

    @property
    def player(self) -> str:
        return self.game.players[self.step.seat]

    @property
    def chosen(self) -> Chances:
        """The chances before the dice fell. A call hides its decisions, so they are taken to be the best."""
        return self.advice.moves.get(self.step.move, self.advice.chances)

    def cost(self, seat: int) -> float:
        return self.chosen[seat] - self.advice.chances[seat]


def review(game: Game, wait: bool = True, progress: Progress | None = None) -> Review:
    """How the chances moved, what the decisions cost, and why each player ended where they did.

    The game need not be over. `wait` and `progress` are as for `odds`.
    """
    require(game, Game, "game")
    adviser = Adviser(wait, progress)
    opening = game.restart()
    for step in game.past.roll_off_steps:
        opening = opening.play(step.move, step.thrown)
    start = adviser.advise(opening)
    moments = list(_moments(adviser, opening, start, game.steps[len(game.past.roll_off_steps) :]))
    points = [Point(1, None, None, [], list(start.chances)), *map(_point, moments)]
    mistakes = sorted(_mistakes(moments), key=lambda mistake: -mistake.cost)
    return Review(
        method=start.method,
        players=list(game.players),
        loser=game.loser,
        points=points,
        mistakes=mistakes,
        splits=[_split(name, seat, points, moments) for seat, name in enumerate(game.players)],
        habits=costliest_habits(mistakes),
    )


def _moments(adviser: Adviser, game: Game, advice: Advice, steps: tuple[Step, ...]) -> Iterator[_Moment]:
    for step in steps:
        following = game.play(step.move, step.thrown)
        next_advice = adviser.advise(following)
        yield _Moment(game, advice, step, next_advice.chances)
        game, advice = following, next_advice


def _point(moment: _Moment) -> Point:
    turn = moment.step.turn
    return Point(moment.round, moment.player, moment.step.move, [] if turn.covered else [*turn.dice], [*moment.after])


def _mistakes(moments: list[_Moment]) -> Iterator[Mistake]:
    for point, moment in enumerate(moments, 1):
        if (cost := moment.cost(moment.step.seat)) > _NOTICEABLE:
            turn, move, better = moment.game.turn, moment.step.move, moment.advice.best
            habit = kind_of(moment.game, move, better)
            yield Mistake(point, moment.round, moment.player, [*turn.dice], turn.throws, move, better, cost, habit)


def _split(name: str, seat: int, points: list[Point], moments: list[_Moment]) -> Split:
    own = [moment for moment in moments if moment.step.seat == seat]
    return Split(
        player=name,
        seat=points[0].lose[seat],
        luck=sum((moment.after[seat] - moment.chosen[seat] for moment in moments), 0.0),
        own=sum((moment.cost(seat) for moment in own), 0.0),
        others=sum((moment.cost(seat) for moment in moments if moment.step.seat != seat), 0.0),
        result=points[-1].lose[seat],
        decisions=sum(len(moment.advice.moves) > 1 and moment.step.move in moment.advice.moves for moment in own),
        called_turns=sum(isinstance(moment.step.action, Call) for moment in own),
    )
