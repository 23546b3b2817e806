"""Mistakes by their kind, and the kind that costs each player most."""

from collections import defaultdict
from collections.abc import Iterable

from dicecup.games.game import Game
from dicecup.games.moves import STAND
from dicecup.names import name_key
from dicecup.solver.results import Habit, HabitCode, Mistake


def kind_of(game: Game, move: str, better: str) -> HabitCode:
    if move == STAND:
        return "stands" if game.turns else "stands-opening"
    if better == STAND:
        return "throws-on" if game.turns else "throws-on-opening"
    played, right = game.menu.throws[move], game.menu.throws[better]
    if played.kept == right.kept:
        return "covers" if played.covered else "shows"
    if len(played.kept) == len(right.kept):
        return "keeps-others"
    return "keeps-more" if len(played.kept) > len(right.kept) else "keeps-fewer"


def costliest_habits(mistakes: Iterable[Mistake]) -> list[Habit]:
    """At most one for each player, costliest first. The mistakes may be of any number of games."""
    alike: dict[tuple[str, HabitCode], list[Mistake]] = defaultdict(list)
    for mistake in mistakes:
        alike[name_key(mistake.player), mistake.habit].append(mistake)
    habits = [
        Habit(made[0].player, code, len(made), sum(each.cost for each in made))
        for (_, code), made in alike.items()
        if len(made) > 1
    ]
    costliest: dict[str, Habit] = {}
    for habit in sorted(habits, key=lambda habit: -habit.cost):
        costliest.setdefault(name_key(habit.player), habit)
    return list(costliest.values())
