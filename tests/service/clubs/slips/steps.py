"""What a treasurer does. Each test here makes an ordinary slip, and has the debts that are right after it."""

import json

import pytest

TALLY = {"game": "schock", "dice": "tally"}
PRICES = {"currency": "EUR", "game": 300, "absent": 500}
TONIGHT, LAST_WEEK, DAY = "2026-06-01", "2026-05-25", 24 * 3600


async def founded(direct, *regulars, **prices):
    club = await direct.club(**TALLY, fines=PRICES | prices)
    for name in regulars:
        await club.ask("/people", {"name": name})
    return club


async def enter(club, loser, other, night=None):
    game = {"players": [loser, other], "loser": loser, "night": night}
    return await club.ask("/results", {"id": club.direct.new_id(), **game})


async def correct(club, number, **fields):
    await club.ask(f"/results/{number}", fields, "PATCH")


async def close(club, night=TONIGHT):
    await club.ask(f"/nights/{night}/close", {})


async def take_back(club, name, kind):
    line = next(line for line in (await club.ask(f"/kitty/lines?name={name}"))["lines"] if line["kind"] == kind)
    await club.ask(f"/bookings/{line['booking']}", {"struck": True}, "PATCH")


async def owed(club):
    return {person["name"]: person["owes"] for person in (await club.ask("/kitty"))["people"] if person["owes"]}


async def night_of(club, night=TONIGHT):
    return json.dumps(await club.ask(f"/export/night.json?night={night}")).encode()


async def everything(club):
    return json.dumps(await club.ask("/export/club.json")).encode()


async def file_of(table):
    return json.dumps(await table.ask("/night.json", by="host")).encode()


async def bring(club, *files):
    for file in files:
        await club.ask("/import", file)


async def book(club, kind, cents, **fields):
    return await club.ask("/bookings", {"id": club.direct.new_id(), "kind": kind, "cents": cents, **fields})


either_order = pytest.mark.parametrize("order", [1, -1])
