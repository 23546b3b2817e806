"""A file's way into a club: a doubt, its answer, and what the club has afterwards."""

import json
from urllib.parse import urlencode

import pytest

from tests.support.direct import Refused

COUNTS = b"Datum;Eva;Finn\n5.3.25;2;1\n12.3.25;0;1\n"


async def test_numbers_come_in_as_games_or_as_money_and_only_once(direct):
    club = await direct.club()
    with pytest.raises(Refused, match="400 sheet-numbers"):
        await club.ask("/import", COUNTS)
    assert [(await club.ask("/import?numbers=fines", COUNTS))["bookings"] for _ in range(2)] == [3, 0]
    assert {each["name"]: each["owes"] for each in (await club.ask("/kitty"))["people"]} == {"Eva": 200, "Finn": 200}
    assert [(await club.ask("/import?numbers=losses", COUNTS))["games"] for _ in range(2)] == [4, 0]
    assert await club.tally() == {"Eva": (4, 2), "Finn": (4, 2)}
    with pytest.raises(Refused, match="400 sheet-amount"):
        await club.ask("/import?numbers=fines", COUNTS + b"19.3.25;1.000;0")


async def test_a_name_that_was_said_to_be_somebodys_stays_theirs(direct):
    club, sheet = await direct.club(), b"date;loser;players\n2025-03-05;Juergen;Eva, Juergen\n"
    await club.ask("/people", {"name": "Jürgen", "regular": True})
    assert (await club.ask("/import/preview", sheet))["alike"] == {"Juergen": "Jürgen"}
    await club.ask("/import?" + urlencode({"choices": json.dumps({"people": {"Juergen": "Jürgen"}})}), sheet)
    assert (await club.ask("/import", sheet + b"2025-03-12;Eva;Eva, Juergen"))["games"] == 1
    assert await club.tally() == {"Eva": (2, 1), "Jürgen": (2, 1)}


async def test_dicecups_own_files_are_told_by_their_content(direct):
    club, moved, kitty = await direct.club(), await direct.club(), await direct.club()
    for numbers in ("losses", "fines"):
        await club.ask(f"/import?numbers={numbers}", COUNTS)
    everything = json.dumps(await club.ask("/export/club.json"), sort_keys=True).encode()
    assert [(await moved.ask("/import", everything))["games"] for _ in range(2)] == [4, 0]
    assert (await kitty.ask("/import", await club.ask("/export/kitty.csv")))["bookings"] == 3
    with pytest.raises(Refused, match="400 archive-foreign"):
        await moved.ask("/import", b'{"plays": []}')
