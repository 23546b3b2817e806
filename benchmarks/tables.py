"""What the solver's benchmarks share: Markdown tables, the presets, and seeded games."""

from collections.abc import Iterable, Iterator, Sequence

from dicecup.games.catalogue import RULEBOOKS, resolve_rules
from dicecup.games.game import Game, start_game
from dicecup.games.rules import Rules


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Each row is printed as soon as it is measured."""
    print(f"\n{title}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def presets() -> Iterator[Rules]:
    return (resolve_rules(game, preset) for game, rulebook in RULEBOOKS.items() for preset in rulebook.presets)


def label(rules: Rules) -> str:
    return f"{rules.game} `{rules.preset}`"


def opening(rules: Rules, players: int) -> Game:
    """A game that its first seat is about to open."""
    names = [f"seat {seat + 1}" for seat in range(players)]
    return start_game(rules, names, first=names[0])
