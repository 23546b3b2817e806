"""Seatings in which nobody meets twice, for the sizes where algebra gives more such rounds than a search finds.

The players stand in a grid with a column for each table, and a round's tables are the parallel lines of one slope.
Over a finite field two lines of different slopes cross once at most, and there is a field for every power of a prime.
"""

from collections.abc import Sequence
from itertools import product

_Number = tuple[int, ...]  # of the field: a polynomial's coefficients, the lowest first


def grid_seating(players: Sequence[int], tables: int, slope: int) -> list[list[int]] | None:
    """The round of this slope, counted from 0; None if the players fill no such grid, or its slopes are used up."""
    rows, rest = divmod(len(players), tables)
    if rest or rows > tables or slope > tables - (rows < tables):
        return None
    if slope == tables:
        return [list(players[row * tables : (row + 1) * tables]) for row in range(rows)]
    prime = next(factor for factor in range(2, tables + 1) if tables % factor == 0)
    degree = next(degree for degree in range(1, tables) if prime**degree >= tables)
    if prime**degree != tables:
        return None
    zero, powers = (0,) * degree, _powers(prime, degree)
    seated: dict[_Number, list[int]] = {number: [] for number in (zero, *powers)}
    for index, (row, column) in enumerate(product(range(rows), list(seated))):
        shift = powers[(row + slope - 2) % len(powers)] if row and slope else zero
        seated[tuple((a + b) % prime for a, b in zip(column, shift, strict=True))].append(players[index])
    return list(seated.values())


def _powers(prime: int, degree: int) -> list[_Number]:
    """All the field's numbers but zero, as powers of one of them: to multiply two is to add their indices."""
    one, count = (1, *(0,) * (degree - 1)), prime**degree - 1
    for carry in product(range(prime), repeat=degree):
        powers = [one]
        for _ in range(count):
            *lower, top = powers[-1]
            powers.append(tuple((a + top * b) % prime for a, b in zip((0, *lower), carry, strict=True)))
        if powers.pop() == one and len(set(powers)) == count:
            return powers
    raise AssertionError("every finite field has a generator")
