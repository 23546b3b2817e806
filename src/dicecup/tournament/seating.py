"""Who sits with whom. First the short tables are shared out fairly; within that, people meet again as seldom as can be.

A seating follows from the seed, the players and the seatings before it, and from nothing else.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from dicecup.tournament.chance import Chance
from dicecup.tournament.grid import grid_seating

Seating = Sequence[Sequence[int]]

# The search is bounded by its steps and not by the clock, so that every machine makes the same draw.
_STEPS_A_PLAYER = 60
_SWAPS_WEIGHED = 600_000
_LONGEST_REST = 4  # steps for which someone who was moved stays put, or the search would go round in circles


def table_sizes(players: int, table_size: int) -> list[int]:
    """The largest first. Nobody can play alone, so an odd number at tables of two has one table of three."""
    return shared_out(players, min(-(-players // table_size), players // 2))


def shared_out(total: int, parts: int) -> list[int]:
    return [total // parts + (part < total % parts) for part in range(parts)]


def seat(players: Sequence[int], table_size: int, earlier: Sequence[Seating], seed: str) -> list[list[int]]:
    """The next round's tables, the largest first, each in its order of play."""
    chance, sizes = Chance(f"{seed}/{len(earlier) + 1}"), table_sizes(len(players), table_size)
    if len(sizes) == 1:
        return [chance.shuffled(players)]
    order = Chance(seed).shuffled(players)
    met = _meetings(order, earlier)
    tables = grid_seating(range(len(order)), len(sizes), len(earlier))
    if tables is None or any(met[a][b] for table in tables for a, b in combinations(table, 2)):
        tables = _Search(met, sizes, _turns_at_short_tables(order, earlier), chance).best()
    tables = sorted(chance.shuffled(tables), key=len, reverse=True)
    return [chance.shuffled(order[index] for index in table) for table in tables]


def _meetings(players: Sequence[int], earlier: Sequence[Seating]) -> list[list[int]]:
    """How often each two have met, by their indices in `players`."""
    index = {player: index for index, player in enumerate(players)}
    met = [[0] * len(players) for _ in players]
    for table in (table for seating in earlier for table in seating):
        for a, b in combinations([index[player] for player in table if player in index], 2):
            met[a][b] += 1
            met[b][a] += 1
    return met


def _turns_at_short_tables(players: Sequence[int], earlier: Sequence[Seating]) -> list[int]:
    """Whose turn it is, the lowest first: by how far each is beyond their share of the rounds that they played."""
    beyond: defaultdict[int, Fraction] = defaultdict(Fraction)
    for seating in earlier:
        full = max(map(len, seating))
        seats = Counter(len(table) < full for table in seating for _ in table)
        share = Fraction(seats[True], seats.total())
        for table in seating if share else ():
            excess = (len(table) < full) - share
            for player in table:
                beyond[player] += excess
    turns = {excess: turn for turn, excess in enumerate(sorted({beyond[player] for player in players}))}
    return [turns[beyond[player]] for player in players]


class _Search:
    """Seats everyone where they know the fewest, then swaps those who still sit with someone they have met."""

    def __init__(self, met: list[list[int]], sizes: list[int], turns: list[int], chance: Chance) -> None:
        self._met, self._turns, self._chance = met, turns, chance
        self._short = [size < sizes[0] for size in sizes]
        self._known = [[0] * len(met) for _ in sizes]  # by table and player: past meetings with those who sit there
        self._table = [0] * len(met)
        room = list(sizes)
        short_seats = sum(size for size in sizes if size < sizes[0])
        for place, player in enumerate(sorted(chance.shuffled(range(len(met))), key=turns.__getitem__)):
            free = (table for table, short in enumerate(self._short) if room[table] and short == (place < short_seats))
            _, _, table = min((self._known[table][player], -room[table], table) for table in free)
            room[table] -= 1
            self._table[player] = table
            self._known[table] = [a + b for a, b in zip(self._known[table], met[player], strict=True)]

    def best(self) -> list[list[int]]:
        count = len(self._table)
        best, fewest, resting = self._table, None, [0] * count
        for step in range(min(_STEPS_A_PLAYER * count, _SWAPS_WEIGHED // count)):
            repeats = [self._known[table][player] for player, table in enumerate(self._table)]
            if fewest is None or sum(repeats) < fewest:
                best, fewest = list(self._table), sum(repeats)
            if not fewest:
                break
            unhappy = [player for player, times in enumerate(repeats) if times]
            player = unhappy[self._chance.below(len(unhappy))]
            if partners := self._best_partners(player, repeats, resting, step):
                partner = partners[self._chance.below(len(partners))]
                self._swap(player, partner)
                resting[player] = resting[partner] = step + 2 + self._chance.below(_LONGEST_REST)
        return [[player for player in range(count) if best[player] == table] for table in range(len(self._short))]

    def _best_partners(self, player: int, repeats: list[int], resting: list[int], step: int) -> list[int]:
        """A short seat changes hands only between two whose turn it is alike. A swap may cost one meeting."""
        own, met, turn, turns = self._table[player], self._met[player], self._turns[player], self._turns
        here, short = self._known[own], self._short
        there = [known[player] - repeats[player] for known in self._known]
        least, partners = 1, list[int]()
        for other, table in enumerate(self._table):
            change = there[table] + here[other] - repeats[other] - 2 * met[other]
            if change > least or table == own or resting[other] > step:
                continue
            if short[table] == short[own] or turns[other] == turn:
                if change < least:
                    least, partners = change, []
                partners.append(other)
        return partners if least <= 0 or not self._chance.below(len(repeats)) else []

    def _swap(self, a: int, b: int) -> None:
        for goes, comes in ((a, b), (b, a)):
            table = self._table[goes]
            columns = zip(self._known[table], self._met[goes], self._met[comes], strict=True)
            self._known[table] = [known - gone + come for known, gone, come in columns]
        self._table[a], self._table[b] = self._table[b], self._table[a]
