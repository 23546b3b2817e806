"""What phones have kept with no signal reaches the club once, as its own, at its prices of the time."""

import json

import pytest

from tests.support.direct import QUICK, Refused

DAY = 86_400


async def owed(club):
    return {person["name"]: person["owes"] for person in (await club.ask("/kitty"))["people"] if person["owes"]}


async def games_of(table):
    return json.dumps({"id": "the queue's"} | await table.ask("/night.json", by="host")).encode()


async def test_two_phones_tables_arrive_in_any_order_and_however_often(direct, start_direct):
    club = await direct.club(fines={"currency": "EUR", "game": 300})
    one = await start_direct().table("Anna", "Ben", **QUICK)
    other = await start_direct().table("anna", "Ben", stake="another table", **QUICK)
    await one.lose("Anna")
    early = await games_of(one)
    await one.lose("Ben")
    await other.lose("anna")
    for games in early, await games_of(one), await games_of(other), early, await games_of(other):
        await club.ask("/games", games)
    assert await owed(club) == {"Anna": 600, "Ben": 300}
    version = (await club.ask())["version"]
    assert await club.ask("/games", await games_of(one)) == {"games": 2}
    assert not (await club.ask("/import", await games_of(one)))["changes"]
    assert ((await club.ask())["version"], (await club.ask("/history"))["deeds"]) == (version, [])
    direct.restart()
    assert await club.tally() == {"Anna": (3, 2), "Ben": (3, 1)}
    assert "Anna" in (await club.ask("/results/1/record")).decode()


async def test_an_undo_or_a_strike_at_the_table_follows_and_a_later_correction_in_the_club_stays(direct, start_direct):
    club = await direct.club(fines={"currency": "EUR", "game": 300})
    table = await start_direct().table("Anna", "Ben", **QUICK)
    for _ in range(3):
        await table.lose("Anna")
    await club.ask("/games", stale := await games_of(table))
    await table.do("undo")
    await table.do("strike", number=1)
    direct.skip(60)
    await club.ask("/results/2", {"loser": "Ben"}, "PATCH")
    for games in await games_of(table), stale:
        await club.ask("/games", games)
        assert await owed(club) == {"Ben": 300}


async def test_what_has_waited_costs_what_it_did_on_its_night(direct, start_direct):
    club = await direct.club(fines={"currency": "EUR", "game": 300})
    phone = start_direct()
    phone.skip(60)
    table, night = await phone.table("Anna", "Ben", **QUICK), (await club.ask())["tonight"]
    await table.lose("Anna")
    direct.skip(DAY)
    await club.ask("", {"fines": {"game": 500}}, "PATCH")
    direct.skip(DAY)
    await club.ask("/games", await games_of(table))
    for waited in 2 * DAY - 60, 2 * DAY - 50:
        await club.ask("/results", {"id": "1", "players": ["Anna", "Ben"], "loser": "Ben", "waited": waited})
    await club.ask("/results", {"id": "2", "players": ["Anna", "Cem"], "loser": "Cem", "night": night})
    assert await owed(club) == {"Anna": 300, "Ben": 300, "Cem": 500}
    assert {result["night"] for result in (await club.ask("/results"))["results"]} == {night}

    moved = await start_direct().club()
    await moved.ask("/import", json.dumps(await club.ask("/export/club.json")).encode())
    await moved.ask("/games", await games_of(table))
    assert await owed(moved) == await owed(club)


async def test_it_takes_the_link_that_keeps_score_and_only_a_tables_file(direct):
    club, table = await direct.club(), await direct.table("Anna", "Ben", **QUICK)
    await table.lose("Anna")
    with pytest.raises(Refused, match="403"):
        await club.ask("/games", await games_of(table), key=club.look_key)
    for other in json.dumps(await club.ask("/export/club.json")).encode(), b"Date,Loser,Players\n2026-01-05,A,A B":
        with pytest.raises(Refused, match="400 not-a-tables-games"):
            await club.ask("/games", other)
    assert await club.tally() == {}


async def test_taps_that_waited_for_a_servers_tally_count_for_their_night_and_once(direct):
    club = await direct.club(dice="tally", game="bar-dice")
    table, night = await club.table("Anna", "Ben"), (await club.ask())["tonight"]
    await table.do("start")
    direct.skip(7 * DAY)
    first = await table.command("lost", seat=1)
    for waited in 7 * DAY - 60, 7 * DAY - 50:
        await table.ask("/moves", first | {"waited": waited}, "host")
    await table.do("undo", waited=7 * DAY - 70)
    await table.do("lost", seat=2, waited=7 * DAY - 80)
    await table.do("lost", seat=2, waited=30 * DAY)
    assert [(game["night"], game["loser"]) for game in (await club.ask("/results"))["results"]] == [(night, "Ben")] * 2
