"""A club whose games release 1.0.0 stored gets their halves without keeping anyone waiting."""

import asyncio
import json

import pytest

from dicecup.club import events
from dicecup.club.links import keyed
from dicecup.service.clubs import all_clubs as clubs
from dicecup.service.clubs import club_files, club_halves
from tests.support.club_entries import played
from tests.support.direct import DirectClub

# Ben loses the first half, and Anna the second and the final.
RECORD = """game = schock
players = Anna, Ben
tokens = 1
halves = 2
first = Anna

Anna: 653 in 1
Ben: 221 in 1

Ben: 653 in 1
Anna: 221 in 1

Anna: 221 in 1
Ben: 653 in 1
"""
OLD, RECENT = 60, 3
LAST_NIGHT = "from=2026-05-08"


@pytest.fixture
def replayed(monkeypatch):
    """The numbers of the results whose records have been played through."""
    numbers, reread = [], club_halves.reread
    monkeypatch.setattr(club_halves, "reread", lambda number, record: numbers.append(number) or reread(number, record))
    return numbers


@pytest.fixture
async def club(direct, monkeypatch):
    for module in (clubs, club_files):
        monkeypatch.setattr(module, "WORTH_WAITING_FOR", 10)
    games = [played(number=number, record=RECORD) for number in range(OLD)]
    games += [played(number=OLD + number, record=RECORD, when="2026-05-08 20:00") for number in range(RECENT)]
    return DirectClub(direct, await direct.service.clubs.found(events.Settings("Old"), keyed("k"), *games), "k", "")


def halves(standings):
    return standings["unread"], [person["halves_lost"] for person in standings["people"]]


async def settled(club):
    for _ in range(1_000):
        if not (standings := await club.ask("/standings"))["unread"]:
            break
        await asyncio.sleep(0)
    return standings


async def test_a_few_games_are_waited_for_and_no_others(club, replayed):
    standings, page = await asyncio.gather(club.ask(f"/standings?{LAST_NIGHT}"), club.ask(f"/results?{LAST_NIGHT}"))
    assert halves(standings) == (0, [RECENT, RECENT])
    assert [result["halves"] for result in page["results"]] == [["Ben", "Anna"]] * RECENT
    assert len(replayed) == RECENT


async def test_many_games_get_theirs_on_the_side_while_the_club_goes_on(club, replayed):
    assert halves(await club.ask("/standings")) == (OLD + RECENT, [0, 0])
    while not replayed:
        await asyncio.sleep(0)
    await club.ask("/results/1", {"struck": True}, "PATCH")
    assert len(replayed) < 10
    assert halves(await settled(club)) == (0, [OLD + RECENT - 1] * 2)
    assert replayed == list(range(OLD + RECENT, 0, -1))


async def test_a_sheet_waits_for_its_halves_and_the_kitty_for_none(club, replayed):
    await club.ask("/export/kitty.csv")
    assert not replayed
    _, *rows = (await club.ask("/export/results.csv")).decode("utf-16").splitlines()
    assert [row.split("\t")[-2:] for row in rows] == [["Ben", "Anna"]] * (OLD + RECENT)


async def test_a_club_that_moves_before_it_has_its_halves_gets_them_over_there(direct, club, replayed):
    everything = await club.ask("/export/club.json")
    assert not replayed
    other = await direct.club()
    await other.ask("/import", json.dumps(everything).encode())
    assert halves(await settled(other)) == (0, [OLD + RECENT] * 2)
