"""A plain table's games, as a file for a club."""

import json

import pytest

from tests.support.direct import QUICK, Refused


async def test_its_games_enter_a_club_once_however_often_they_come(direct, start_direct):
    table, club = await direct.table("Anna", "Ben", **QUICK), await start_direct().club()

    async def bring():
        await club.ask("/import", json.dumps(await table.ask("/night.json?zone=Europe/Berlin", by="host")).encode())

    await table.lose("Anna")
    await bring()
    await bring()
    assert await club.tally() == {"Anna": (1, 1), "Ben": (1, 0)}
    await table.lose("Ben")
    await table.lose("Ben")
    await table.do("undo")
    await bring()
    assert await club.tally() == {"Anna": (2, 1), "Ben": (2, 1)}


async def test_it_takes_the_host_and_a_finished_game(direct):
    table = await direct.table("Anna", "Ben", **QUICK)
    with pytest.raises(Refused, match="400 no-games-to-send"):
        await table.ask("/night.json", by="host")
    await table.lose("Anna")
    with pytest.raises(Refused, match="403"):
        await table.ask("/night.json", by="Anna")
    with pytest.raises(Refused, match="400"):
        await table.ask("/night.json?zone=Nowhere", by="host")
