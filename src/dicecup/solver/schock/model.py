"""The solver of one Schock table."""

from collections.abc import Mapping

from dicecup.games.catalogue import referee_for
from dicecup.games.game import Game
from dicecup.games.rules import Rules
from dicecup.solver.model import Chances, Method, Progress
from dicecup.solver.schock.move_values import MoveValues
from dicecup.solver.schock.ranking import ranking_for
from dicecup.solver.schock.solve import Table
from dicecup.solver.schock.state_values import StateValues
from dicecup.solver.schock.tables import find_duel, one_half, shipped_tables, solve_duel


class SchockModel:
    """Two players are solved on demand, a few larger tables ship solved, and all others are estimated."""

    def __init__(self, rules: Rules, players: int) -> None:
        self._rules, self._ranking = rules, ranking_for(referee_for(rules))
        # Covered cups, and throws that rank, each multiply what a player can see by about as much as a player does.
        reach = 4 if rules.value("cover") == "off" and rules.value("ties") == "earlier" else 3
        self._rough = MoveValues(self._ranking, StateValues(self._ranking, None, {}), reach)
        self._best: MoveValues | None = None
        self.method: Method
        if players == 2:
            self.method = "exact"
        elif whole := shipped_tables(rules).get(players):
            self.method = "equilibrium"
            self._best = MoveValues(self._ranking, StateValues(self._ranking, whole, {}), players)
        else:
            # As players sit out, a large table runs into the solved ones.
            self.method = "estimate"
            endgames = shipped_tables(one_half(rules))
            self._best = MoveValues(self._ranking, StateValues(self._ranking, None, endgames), reach)

    def is_solved(self) -> bool:
        if self._best is None and (duel := find_duel(self._rules)):
            self._use(duel)
        return self._best is not None

    def solve(self, progress: Progress) -> None:
        if not self.is_solved():
            self._use(solve_duel(self._rules, progress))

    def chances(self, game: Game) -> Mapping[str, Chances]:
        assert self._best is not None
        return self._best.chances(game)

    def estimate(self, game: Game) -> Mapping[str, Chances]:
        """Uses no solved table at all."""
        return self._rough.chances(game)

    def _use(self, duel: Table) -> None:
        self._best = MoveValues(self._ranking, StateValues(self._ranking, None, {2: duel}), 2)
