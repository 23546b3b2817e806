"""The solver of one Schock table."""

from collections.abc import Mapping

from dicecup.games.catalogue import referee_for
from dicecup.games.game import Game
from dicecup.games.rules import Rules
from dicecup.games.schock.score import Tokens
from dicecup.solver.model import Chances, Method, Progress, Prospect
from dicecup.solver.schock.move_values import MoveValues
from dicecup.solver.schock.ranking import ranking_for
from dicecup.solver.schock.round import largest_quick_round
from dicecup.solver.schock.solve import Table
from dicecup.solver.schock.state_values import StateValues
from dicecup.solver.schock.tables import find_duel, shipped_halves, shipped_tables, solve_duel


class SchockModel:
    """Two players are solved on demand, a few larger tables ship solved, and all others are estimated."""

    def __init__(self, rules: Rules, players: int) -> None:
        self._rules, self._ranking = rules, ranking_for(referee_for(rules))
        reach = largest_quick_round(self._ranking)
        self._rough = MoveValues(self._ranking, StateValues(self._ranking, None, {}), reach)
        self._best: MoveValues | None = None
        self._halves, self._whole = shipped_halves(rules), shipped_tables(rules).get(players)
        if players > 2:  # As players sit out, a large table runs into the solved ones.
            self._best = MoveValues(self._ranking, StateValues(self._ranking, self._whole, self._halves), reach)

    def method(self, game: Game) -> Method:
        return self.method_at(game.round.score)

    def method_at(self, score: Tokens) -> Method:
        left = self._deciding(score)
        return "exact" if left == 2 else "equilibrium" if self._whole or left in self._halves else "estimate"

    def shrunk_to(self, game: Game) -> int:
        return 2 if self._deciding(game.round.score) == 2 else len(game.players)

    def is_solved(self) -> bool:
        if self._best is None and (duel := find_duel(self._rules)):
            self._use(duel)
        return self._best is not None

    def solve(self, progress: Progress) -> None:
        if not self.is_solved():
            self._use(solve_duel(self._rules, progress))

    def chances(self, game: Game) -> Mapping[str, Chances]:
        return self.values(solved=True).chances(game)

    def estimate(self, game: Game) -> Mapping[str, Chances]:
        """Uses no solved table at all."""
        return self._rough.chances(game)

    def prospect(self, game: Game, move: str, solved: bool) -> Prospect:
        return self.values(solved).prospect(game, move)

    def values(self, solved: bool) -> MoveValues:
        values = self._best if solved else self._rough
        assert values is not None
        return values

    def _deciding(self, score: Tokens) -> int | None:
        """How many are left, if they play as at a table of their own: once no half is to come but a final."""
        last_half = len(score.halves_lost) + 1 >= self._ranking.score.halves
        return len(self._ranking.score.playing(score)) if last_half or len(score.held) == 2 else None

    def _use(self, duel: Table) -> None:
        self._best = MoveValues(self._ranking, StateValues(self._ranking, None, {2: duel}), 2)
