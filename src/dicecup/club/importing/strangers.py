"""Columns of numbers that are taken for a person's, but could as well be the pot or the beers."""

from decimal import Decimal

from dicecup.club.importing.headings import person_in
from dicecup.club.importing.marks import is_count, is_number, mark_of, number_in
from dicecup.club.importing.proposal import Role
from dicecup.club.importing.tables import Table
from dicecup.club.people import key_of
from dicecup.sheets.grid import text_of


def strangers(table: Table, roles: list[Role], known_names: set[str], settled: set[str]) -> list[int]:
    """Those with an unknown heading that stand out. `known_names` are the club's keys, and `settled` those answered."""
    people = [] if table.names_people else [column for column, role in enumerate(roles) if role == "person"]
    names = {column: key_of(person_in(text_of(table.headings[column]))) for column in people}
    losers = {key_of(text_of(cell)) for n, role in enumerate(roles) if role == "loser" for cell in table.values[n]}
    vouched_for = known_names | losers | settled
    unknown = [
        column
        for column in people
        if vouched_for.isdisjoint([names[column], key_of(table.labels[column])])
        and any(map(is_count, table.values[column]))
    ]
    with_numbers = [column for column in people if any(map(is_number, table.values[column]))]
    if not known_names.isdisjoint(names.values()) or 2 * len(with_numbers) < len(people):
        return unknown
    return [column for column in unknown if column == people[-1] and _tops_every_row(table, column, people[:-1])]


def _tops_every_row(table: Table, column: int, others: list[int]) -> bool:
    if len(others) < 2 or len(table.rows) < 2:
        return False
    rows = ([number_in(mark_of(row[n])) or Decimal(0) for n in (column, *others)] for row in table.rows)
    return all(own > max(rest) for own, *rest in rows)
