"""A schedule for a number of players, and how long it will take."""

from functools import lru_cache
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from dicecup.games.dice import Cup
from dicecup.games.game import MAX_PLAYERS as LARGEST_TABLE
from dicecup.games.game import start_game
from dicecup.games.rules import Rules
from dicecup.table.settings import Settings
from dicecup.tournament.chance import Chance
from dicecup.tournament.changes import rescheduled
from dicecup.tournament.draw import knock_out_stays
from dicecup.tournament.game_parts import has_halves
from dicecup.tournament.requests import ScheduleChange
from dicecup.tournament.seating import table_sizes
from dicecup.tournament.state import Penalties, Schedule

# Guesses, not measurements: a turn with the talk that goes with it, and the time to find a new table and a drink.
SECONDS_A_TURN = 10
MINUTES_BETWEEN_ROUNDS = 5
AN_EVENING = 270  # minutes
_TRIAL_GAMES = 12
_TRIAL_KNOCK_OUTS = 20
_TRIAL_SEATS = 2_000  # in all trials of a knock-out: a large one varies little, and would take seconds
_LARGEST_TRIAL = 8  # players; a game of more is taken to grow as it did up to there


class Proposal(Struct):
    """`tables` has the sizes of the first round's, and `knock_out` how many players each round of the knock-out has.

    `minutes` is the whole tournament's, without any play-off, and an estimate.
    """

    schedule: Schedule
    tables: list[int]
    knock_out: list[int]
    minutes: int
    qualifying_minutes: int
    knock_out_minutes: int
    game_minutes: int
    has_halves: bool


def propose(players: int, settings: Settings, wishes: ScheduleChange) -> Proposal:
    """The fullest schedule that fits an evening, or else the shortest. What is wished for stands."""
    size = wishes.table_size or max(_table_size(players), min(2 * (wishes.advance or 0), LARGEST_TABLE))
    cuts = [2 * size, size] if players >= 6 * size else [min(size, max(2, players // 2))]
    schedules = (
        rescheduled(Schedule(size, 3, games, cut, lives, 0, Penalties()), wishes)
        for games, lives, cut in product((3, 2), (3, 2, 1), cuts)
        if lives >= games - 1
    )
    proposals = [_timed(players, settings, schedule) for schedule in dict.fromkeys(schedules)]
    fitting = (proposal for proposal in proposals if proposal.minutes <= AN_EVENING)
    return next(fitting, min(proposals, key=lambda proposal: proposal.minutes))


def _table_size(players: int) -> int:
    """One with at least as many tables as seats at each, so that nobody need meet twice; and even ones if it can."""
    if players <= 6:
        return players
    sizes = [size for size in (6, 5) if players >= size * size] + [4]
    return next((size for size in sizes if players % size == 0), sizes[0])


def _timed(players: int, settings: Settings, schedule: Schedule) -> Proposal:
    rules, tables = settings.in_force, table_sizes(players, schedule.table_size)
    game = _game_minutes(rules, tables[0])
    a_round = _in_fives(schedule.games * game)
    qualifying = schedule.rounds * (min(a_round, schedule.minutes or a_round) + MINUTES_BETWEEN_ROUNDS)
    rounds = _knock_out(min(schedule.cut, players) if schedule.rounds else players, schedule)
    chance, fields = Chance("proposal"), list(map(sum, rounds))
    count = min(_TRIAL_KNOCK_OUTS, 1 + _TRIAL_SEATS // max(1, sum(fields)))
    trials = [_knock_out_minutes(rounds, rules, schedule, chance) for _ in range(count)]
    knock_out = _in_fives(sum(trials) / len(trials))
    # The clock leaves a quarter more than the average, or half of the tables would run into it.
    schedule = replace(schedule, minutes=schedule.minutes or _in_fives(1.25 * a_round))
    minutes = qualifying + knock_out
    return Proposal(schedule, tables, fields, minutes, qualifying, knock_out, max(1, round(game)), has_halves(settings))


def _knock_out(players: int, schedule: Schedule) -> list[list[int]]:
    """The sizes of each round's tables."""
    rounds = []
    while players > 1:
        rounds.append(sizes := table_sizes(players, schedule.table_size))
        players = sum(knock_out_stays(sizes, schedule))
    return rounds


def _knock_out_minutes(rounds: list[list[int]], rules: Rules, schedule: Schedule, chance: Chance) -> float:
    """One knock-out, with each game lost by lot. A round lasts as long as its slowest table."""
    lives, minutes = list[int](), 0.0
    for sizes in rounds:
        waiting, lives, slowest = chance.shuffled(lives or [schedule.lives] * sum(sizes)), [], 0.0
        for size, stay in zip(sizes, knock_out_stays(sizes, schedule), strict=True):
            table, taken = [waiting.pop() for _ in range(size)], 0.0
            while len(table) > stay:
                taken += _game_minutes(rules, len(table))
                table[loser := chance.below(len(table))] -= 1
                if not table[loser]:
                    del table[loser]
            lives, slowest = lives + table, max(slowest, taken)
        minutes += slowest + MINUTES_BETWEEN_ROUNDS * (len(lives) > 1)
    return minutes


@lru_cache(maxsize=256)
def _game_minutes(rules: Rules, players: int) -> float:
    """From the turns of games that are played out, so that it holds for any game and house rules."""
    if players > _LARGEST_TRIAL:
        return _game_minutes(rules, _LARGEST_TRIAL) * players / _LARGEST_TRIAL
    names, cup, chance, turns = [f"P{seat}" for seat in range(players)], Cup(players), Chance("games"), 0
    for _ in range(_TRIAL_GAMES):
        game = start_game(rules, names, names[0])
        while not game.over:
            game = game.play(game.legal[chance.below(len(game.legal))], cup)
        turns += sum(len(outcome.turns) for outcome in game.rounds)
    return turns / _TRIAL_GAMES * SECONDS_A_TURN / 60


def _in_fives(minutes: float) -> int:
    return 5 * max(round(minutes / 5), minutes > 0)
