"""The odds of any position: a game's solver values the moves, and the best of them values the position."""

from collections.abc import Iterator, Mapping
from math import comb
from typing import NamedTuple

from dicecup.games.checks import require
from dicecup.games.dice import FACES
from dicecup.games.game import MIN_PLAYERS, Game, start_game
from dicecup.games.moves import ROLL, read_throw
from dicecup.games.position import Phase
from dicecup.games.roll_off import RollOff
from dicecup.games.rules import Rules
from dicecup.solver.catalogue import has_solver, model_for
from dicecup.solver.model import EQUAL, Chances, Method, Model, Progress
from dicecup.solver.results import MoveOdds, Odds, Why
from dicecup.solver.why import reason_for


class Advice(NamedTuple):
    method: Method
    chances: Chances
    moves: Mapping[str, Chances]
    """Best first."""

    @property
    def best(self) -> str:
        return next(iter(self.moves))


class Adviser:
    """Values the positions of one table in one way, even if the table gets solved meanwhile."""

    def __init__(self, wait: bool, progress: Progress | None = None) -> None:
        self._wait, self._progress = wait, progress
        self._solved: dict[Model, bool] = {}

    def advise(self, game: Game) -> Advice:
        if game.over:
            return Advice("exact", [float(name == game.loser) for name in game.players], {})
        model, solved = self._model(game)
        if game.round.phase is Phase.ROLL_OFF:
            moves: Mapping[str, Chances] = {ROLL: self._in_roll_off(game)}
        else:
            moves = model.chances(game) if solved else model.estimate(game)
        ranked = {move: _clamped(moves[move]) for move in _best_first(moves, game.round.seat)}
        return Advice(model.method(game) if solved else "estimate", next(iter(ranked.values())), ranked)

    def why(self, game: Game, advice: Advice) -> Why | None:
        if len(advice.moves) < 2:
            return None
        model, solved = self._model(game)
        losses = {move: chances[game.round.seat] for move, chances in advice.moves.items()}
        return reason_for(game, losses, lambda move: model.prospect(game, move, solved))

    def _model(self, game: Game) -> tuple[Model, bool]:
        """The model that answers for this position, and whether it is solved."""
        model = model_for(game.rules, model_for(game.rules, len(game.players)).shrunk_to(game))
        if model not in self._solved:
            if self._wait and not model.is_solved():
                model.solve(self._progress or _ignore)
            self._solved[model] = model.is_solved()
        return model, self._solved[model]

    def _in_roll_off(self, game: Game) -> Chances:
        """Whoever opens, the game is the same but for a turn of the table."""
        from_opener = self.advise(start_game(game.rules, game.players, first=game.players[0])).chances
        openers = _opener_chances(game.past.roll_off)
        seats = range(len(game.players))
        return [sum(chance * from_opener[seat - opener] for opener, chance in openers.items()) for seat in seats]


def odds(game: Game, wait: bool = True, progress: Progress | None = None) -> Odds:
    """Each player's chance of losing with best play, each legal move's for the player to move, and why the best is.

    A table that is not solved yet is solved first, which `progress` is told of; with `wait=False` it is estimated.
    """
    require(game, Game, "game")
    adviser = Adviser(wait, progress)
    advice = adviser.advise(game)
    moves, floor = [], 0.0
    for move, chances in advice.moves.items():
        # Equal moves can differ in their last digits, which must not make the list look out of order.
        floor = max(floor, chances[game.round.seat])
        moves.append(MoveOdds(move, floor))
    return Odds(advice.method, dict(zip(game.players, advice.chances, strict=True)), moves, adviser.why(game, advice))


def is_solved(rules: Rules, players: int) -> bool:
    """Whether `odds` can give its best answer for such a table, to the end of a game, without a long solve."""
    return not _unsolved(rules, players)


def solve(rules: Rules, players: int, progress: Progress | None = None) -> None:
    """Solves such a table, unless that has been done or the game has no solver."""
    for model in _unsolved(rules, players):
        model.solve(progress or _ignore)


def _unsolved(rules: Rules, players: int) -> list[Model]:
    """Any table may shrink to two."""
    models = [model_for(rules, size) for size in {players, MIN_PLAYERS}] if has_solver(rules) else []
    return [model for model in models if not model.is_solved()]


def _ignore(done: float) -> None:
    pass


def _clamped(chances: Chances) -> Chances:
    return [0.0 if chance <= 0 else 1.0 if chance > 1 else chance for chance in chances]


def _best_first(moves: Mapping[str, Chances], seat: int) -> Iterator[str]:
    losses = {move: moves[move][seat] for move in sorted(moves, key=_preference)}
    while losses:
        least = min(losses.values())
        best = next(move for move, loss in losses.items() if loss <= least + EQUAL)
        del losses[best]
        yield best


def _preference(move: str) -> tuple[object, ...]:
    """Of equal moves, stand; otherwise keep more dice, then the lower ones, then throw uncovered."""
    throw = read_throw(move)
    return (-len(throw.kept), throw.kept, throw.covered) if throw else ()


def _opener_chances(roll_off: RollOff) -> dict[int, float]:
    """Players in the same position have the same chance, so only the share of those on the highest face is needed."""
    waiting = roll_off.contenders[len(roll_off.faces) :]
    highest = max(roll_off.faces, default=1)
    ahead = [seat for seat, face in zip(roll_off.contenders, roll_off.faces, strict=False) if face == highest]
    each_ahead = 0.0
    if ahead:
        for level in range(len(waiting) + 1):
            ways = comb(len(waiting), level) * (highest - 1) ** (len(waiting) - level)
            each_ahead += ways / len(FACES) ** len(waiting) / (len(ahead) + level)
    return dict.fromkeys(ahead, each_ahead) | dict.fromkeys(waiting, (1 - each_ahead * len(ahead)) / len(waiting))
