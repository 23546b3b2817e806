"""Clubs in which release 1.1.0 made seeded random corrections, merges, closings, imports and undoings.

The file has their logs, their exports and what 1.1.0 showed for each, wrong money included.
"""

import gzip
import json
from pathlib import Path

import msgspec
import pytest

from dicecup.club.links import keyed
from dicecup.store import Entry
from tests.support.direct import DirectClub, DirectTable, start_direct  # noqa: F401

HISTORIES = json.loads(gzip.decompress((Path(__file__).parent / "slips-1.1.0.json.gz").read_bytes()))


async def opened(start_direct, logs, now):  # noqa: F811
    direct = start_direct(clock=lambda: now)
    for log, entries in logs.items():
        await direct.store.append([Entry(log, n, kind, body.encode()) for n, (kind, body) in enumerate(entries, 1)])
    return direct


@pytest.fixture(params=HISTORIES, ids=range(len(HISTORIES)))
async def history(request, start_direct):  # noqa: F811
    return request.param, await opened(start_direct, request.param["logs"], request.param["now"] + 1)


def figures(shown):
    """But for who is a regular, as an import's names no longer are."""
    money = {p["name"]: (p["charged"], p["paid"]) for p in shown["kitty"]["people"] if p["charged"] or p["paid"]}
    return money, [person | {"regular": None} for person in shown["standings"]]


async def figures_of(club):
    return figures({"standings": (await club.ask("/standings"))["people"], "kitty": await club.ask("/kitty")})


async def taking(club, *files):
    for file in files:
        await club.ask("/import", json.dumps(file).encode())
    return await figures_of(club)


async def test_each_club_opens_as_it_showed_moves_so_and_knows_its_old_export(history):
    stored, direct = history
    for each in stored["clubs"]:
        club = DirectClub(direct, each["id"], each["key"], "")
        assert (await club.ask("/standings"))["people"] == each["shown"]["standings"]
        assert await figures_of(club) == figures(each["shown"])
        assert await taking(await direct.club(), await club.ask("/export/club.json")) == figures(each["shown"])
        assert await taking(club, each["export"]) == figures(each["shown"])


async def test_each_export_and_nights_file_opens_as_it_showed(history):
    stored, direct = history
    for file, shown in (pair for club in stored["clubs"] for pair in club["files"]):
        assert await taking(await direct.club(), file) == figures(shown)


@pytest.mark.parametrize("stored", [each for each in HISTORIES if "file" in each["table"]], ids=lambda _: "")
async def test_a_night_that_is_sent_before_the_upgrade_and_after_it_counts_once(start_direct, stored):  # noqa: F811
    table, direct = stored["table"], await opened(start_direct, stored["logs"], stored["now"] + 1)
    old, new = table["file"], await DirectTable(direct, table["code"], table["key"]).ask("/night.json", by="host")
    clubs = [await direct.club() for _ in range(3)]
    for club, files in zip(clubs, [(old,), (old, new), (new, old)], strict=True):
        await taking(club, *files)
    once, *twice = [await club.tally() for club in clubs]
    assert twice == [once, once]


OLD_CLUB = [
    ("founded", '{"at": 1780000000, "settings": {"name": "Old", "fines": {"currency": "EUR", "absent": 500}}}'),
    *(("listed", f'{{"name": "{name}", "regular": true}}') for name in ("Anna", "Ben", "Cem", "Dora")),
    ("entered", '{"id": "1", "night": "2026-05-01", "players": ["Anna", "Ben"], "loser": "Ben"}'),
    ("nightclosed", '{"at": 1780000001, "night": "2026-05-01", "cents": 500, "absent": ["Cem", "Dora"]}'),
    ("bookingstruck", '{"at": 1780000002, "booking": 2, "struck": true}'),
    ("listed", '{"name": "Emil", "regular": true}'),
]


@pytest.mark.parametrize(
    ("correction", "absent"), [({"players": ["Cem", "Ben"]}, {"Anna": (500, 0)}), ({"night": "2026-05-02"}, {})]
)
async def test_correcting_a_night_that_it_closed_mends_the_absences(start_direct, correction, absent):  # noqa: F811
    log = [*OLD_CLUB, ("keyed", msgspec.json.encode(keyed("k")).decode())]
    club = DirectClub(await opened(start_direct, {f"club/{'0' * 16}": log}, 1_780_100_000), "0" * 16, "k", "")
    assert (await figures_of(club))[0] == {"Cem": (500, 0)}
    await club.ask("/results/1", correction, "PATCH")
    assert (await figures_of(club))[0] == absent
