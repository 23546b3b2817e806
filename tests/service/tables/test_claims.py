"""Claims through the service: the club's link, a restart, and deleting."""

import pytest

from tests.support.direct import QUICK, Refused


async def test_at_a_clubs_table_a_new_phone_needs_the_link_that_keeps_score(direct):
    club, other = await direct.club(), await direct.club()
    table = await club.table("Anna", "Ben")
    for club_key in "", club.look_key, other.key:
        with pytest.raises(Refused, match="403 club-link-needed"):
            await table.ask("/claims", {"seat": 1, "club_key": club_key})
    table.keys["new"] = (await table.ask("/claims", {"seat": 1, "club_key": club.key}))["key"]
    phone = await table.phone("new")
    assert (await phone.hear("you", lambda you: you["host"]))["you"]["seats"] == [1, 2]


async def test_a_claim_and_the_way_back_outlast_a_restart(start_direct):
    direct = start_direct(pace=1.0)
    table = await direct.table("Anna", "Ben", **QUICK)
    await table.do("start")
    await table.ask("/claims", {}, "Anna")
    direct.restart()
    direct.skip(20)
    await (await table.phone("Anna")).hear("you", lambda you: you["host"])
    with pytest.raises(Refused, match="403 host-may-return"):
        await table.ask(by="Anna", method="DELETE")
    direct.restart()
    assert (await (await table.phone("host")).hear("you"))["you"]["replaced"]
    await table.ask("/claims", {}, "host")
    await table.ask(by="host", method="DELETE")
