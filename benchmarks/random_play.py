"""Seeded random play through the public API, beside OpenSpiel's dice games. Needs `pip install open_spiel`.

Every player takes turns in short slices of CPU time, so that a busy machine slows them all alike.
"""

import random
import sys
import time
from collections.abc import Callable
from statistics import median

from benchmarks.tables import label, presets, print_table
from dicecup import Cup, new_game
from dicecup.games.rules import Rules

SLICES, SLICE_SECONDS = 15, 0.2
PIG, PIG_ROLL = "OpenSpiel `pig`", 0

Player = Callable[[], int]
"""Plays one whole game, and counts its decisions."""


def ours(rules: Rules, players: int) -> Player:
    names = [f"seat {seat}" for seat in range(players)]
    start = new_game(rules.game, names, rules=rules.preset)
    draw, cup = random.Random(1).random, Cup(2)

    def play() -> int:
        game, decisions = start, 0
        while legal := game.legal:
            game = game.play(legal[int(draw() * len(legal))], cup)
            decisions += 1
        return decisions

    return play


def pig() -> Player:
    """The fewest calls that we could find: it knows that a roll is followed by a die, and checks no move."""
    import pyspiel

    rules, draw = pyspiel.load_game("pig"), random.Random(1).random

    def play() -> int:
        state, decisions = rules.new_initial_state(), 0
        legal_actions, apply = state.legal_actions, state.apply_action
        while legal := legal_actions():
            action = legal[int(draw() * len(legal))]
            apply(action)
            if action == PIG_ROLL:
                apply(int(draw() * 6))
            decisions += 1
        return decisions

    return play


def yacht() -> Player:
    """Likewise: it works out how many ways the dice can fall, as listing all 7,776 would take most of the time."""
    import pyspiel

    rules, draw = pyspiel.load_game("yacht"), random.Random(1).random

    def play() -> int:
        state, decisions = rules.new_initial_state(), 0
        legal_actions, apply = state.legal_actions, state.apply_action
        apply(int(draw() * 6**5))
        while legal := legal_actions():
            action = legal[int(draw() * len(legal))]
            apply(action)
            if state.is_chance_node():
                # An action is a bit for each die to throw again, or else a box to score in, which ends the turn.
                apply(int(draw() * 6 ** (action.bit_count() if action < 2**5 else 5)))
            decisions += 1
        return decisions

    return play


def rate(play: Player) -> float:
    start, decisions = time.process_time(), 0
    while (spent := time.process_time() - start) < SLICE_SECONDS:
        decisions += play()
    return decisions / spent


def main() -> None:
    try:
        players = {PIG: pig(), "OpenSpiel `yacht`": yacht()}
    except ModuleNotFoundError:
        sys.exit("This benchmark needs its peer: pip install open_spiel")
    players |= {f"{label(rules)}, {seats} players": ours(rules, seats) for rules in presets() for seats in (2, 4)}
    slices = [{name: rate(play) for name, play in players.items()} for _ in range(SLICES)]
    rates = {name: median(each[name] for each in slices) for name in players}
    rows = [(name, f"{round(each, -2):,.0f}", f"{each / rates[PIG]:.3f}") for name, each in rates.items()]
    print_table("Random play, on one core", ["game", "decisions a CPU second", "of `pig`"], rows)


if __name__ == "__main__":
    main()
