"""Clubs through the service's operations."""

import pytest

from dicecup.club.exchange.merge import MAX_RESULTS
from dicecup.service.clubs.all_clubs import RESULTS_IN_MEMORY
from dicecup.service.clubs.club_log import WEIGHT_OF_A_CLUB
from tests.support.direct import QUICK, Refused

SHEET = b"date,loser,players\n2026-01-01,Anna,Anna;Ben\n"


async def test_a_tables_games_reach_its_club_and_the_clubs_corrections_reach_the_tab(direct):
    club = await direct.club(**QUICK)
    table = await club.table("Anna", "Ben")
    phone = await table.phone("host")
    await table.lose("Anna")
    assert await club.tally() == {"Anna": (1, 1), "Ben": (1, 0)}
    await club.ask("/results/1", {"struck": True}, "PATCH")
    assert [game["struck"] for game in (await table.ask("/tab"))["games"]] == [True]
    await phone.hear("view", lambda view: view["game"] and view["game"].get("struck"))


async def test_a_deleted_table_leaves_its_results_and_its_code_to_a_new_one(direct):
    club, wanted = await direct.club(**QUICK), {"players": ["Anna", "Ben"], "key": "k" * 32}
    table = await club.table()
    table.code, table.keys["host"] = (await club.ask("/tables", wanted)).values()
    await table.lose("Anna")
    await table.ask(by="host", method="DELETE")
    assert (await club.ask("/tables", wanted))["code"] == table.code
    await table.lose("Ben")
    await club.ask("/results/1", {"struck": True}, "PATCH")
    assert await club.tally() == {"Anna": (1, 0), "Ben": (1, 1)}
    assert [game["struck"] for game in (await table.ask("/tab"))["games"]] == [False]


async def test_a_request_without_the_key_loads_no_club(direct):
    club = await direct.club()
    await club.ask("/import", SHEET)
    direct.restart()
    direct.store.reads.clear()
    with pytest.raises(Refused, match="401 club-link"):
        await club.ask(key="wrong")
    with pytest.raises(Refused, match="403 club-look-only"):
        await club.ask("/import", SHEET, key=club.look_key)
    assert {entry.kind for entry in direct.store.reads} == {"founded", "keyed"}
    assert len(direct.service.clubs) == 0


def test_several_of_the_largest_clubs_fit_in_memory_together():
    assert RESULTS_IN_MEMORY // (MAX_RESULTS + WEIGHT_OF_A_CLUB) >= 3


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
async def test_an_export_imports_into_another_club(direct, file_format):
    club, other = await direct.club(), await direct.club()
    await club.ask("/import", SHEET)
    exported = await club.ask(f"/export/results.{file_format}?from=2026-01-01", language="de")
    assert (await other.ask("/import", exported))["games"] == 1
    assert await other.tally() == await club.tally() == {"Anna": (1, 1), "Ben": (1, 0)}


async def test_pruning_spares_clubs_their_tables_and_a_table_that_is_used_again(direct):
    club = await direct.club()
    old, revived, _ = await direct.table("Joe"), await direct.table("Kim"), await club.table("Anna")
    direct.skip(100)
    since, tables = direct.now(), direct.service.tables
    await direct.table("New")
    unused = await tables.unused_since(since)
    assert unused == sorted([old.code, revived.code])
    await revived.do("reopen")
    assert await tables.prune(unused, since) == 1
    assert len(await direct.store.logs()) == 4
    with pytest.raises(Refused, match="404"):
        await old.ask()
