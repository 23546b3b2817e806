"""A club whose games release 1.0.0 stored gets their halves once, as it opens."""

import asyncio
import json
from pathlib import Path

import pytest

from dicecup.club.links import keyed
from dicecup.club.settings import Settings
from dicecup.service.clubs import club_log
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
GAMES = 5


@pytest.fixture
def replayed(monkeypatch):
    records, reread = [], club_log.reread
    monkeypatch.setattr(club_log, "reread", lambda record: records.append(record) or reread(record))
    return records


async def test_old_games_have_their_halves_at_the_first_look_and_are_never_read_again(direct, replayed, monkeypatch):
    monkeypatch.setattr(club_log, "_RECORDS_A_COMMIT", 2)
    games = [played(number=number, record=RECORD) for number in range(GAMES)]
    club = DirectClub(direct, await direct.service.clubs.found(Settings("Old"), keyed("k"), *games), "k", "")
    standings, page = await asyncio.gather(club.ask("/standings"), club.ask("/results"))
    assert [person["halves_lost"] for person in standings["people"]] == [GAMES, GAMES]
    assert [result["halves"] for result in page["results"]] == [["Ben", "Anna"]] * GAMES
    direct.restart()
    assert (await club.ask("/results"), len(replayed)) == (page, GAMES)


async def test_an_export_of_the_first_release_gets_its_halves_as_it_comes_in(direct):
    old = json.loads((Path(__file__).parents[2] / "club" / "exchange" / "first_release.json").read_bytes())
    old["records"]["2"] = RECORD
    club = await direct.club()
    await club.ask("/import", json.dumps(old).encode())
    assert (await club.ask("/results"))["results"][0]["halves"] == ["Ben", "Annie"]
