"""A phone that the table does not know carries on at a copy, which leaves the table and its club alone."""

import json

import pytest

from dicecup.table import copying
from tests.support.direct import QUICK, DirectTable, Refused

NEW_PHONE = "the-key-of-a-phone-that-is-new-at-this-table"


async def copy_of(table, **body):
    return DirectTable(table.direct, **await table.ask("/copies", body))


async def test_a_new_phone_carries_on_in_mid_game_for_the_one_that_held_all_names(direct):
    table = await direct.table(**QUICK, locked=True)
    for name in "Anna", "Ben":
        await table.join(name, "host")
    await table.lose("Anna")
    await table.do("bought", number=1)
    await table.do("start", seat=2)
    before, tab = await table.do("call 221 in 1"), await table.ask("/tab")

    copy = await copy_of(table, seat=2, key=NEW_PHONE)
    assert (await copy_of(table, seat=2, key=NEW_PHONE)).code == copy.code != table.code
    direct.restart()
    view = await copy.ask()
    assert (view["code"], view["game"], view["seats"]) == (copy.code, before["game"], before["seats"])
    assert await copy.ask("/tab") == tab
    assert (await copy.do("call 653 in 1"))["loser"] == "Ben"
    assert (await table.ask(), await table.ask("/tab")) == (before, tab)
    copy.keys["old"] = table.keys["host"]
    with pytest.raises(Refused, match="403 not-at-this-table"):
        await copy.do("undo", "old")


async def test_the_others_take_their_names_at_the_copy_and_old_links_give_none(direct):
    table = await direct.table("Anna", "Ben")
    ticket = (await table.ask("/tickets", {"seat": 2}, "Ben"))["ticket"]
    copy = await copy_of(table, seat=1)
    assert [seat.get("unclaimed") for seat in (await copy.ask())["seats"]] == [None, True]
    with pytest.raises(Refused, match="ticket-used"):
        await copy.ask("/seats", {"ticket": ticket})
    await copy.join("Ben")
    assert copy.seats == {"Ben": 2}


async def test_a_copy_gives_away_no_seed_of_the_table(direct):
    table = await direct.table("Anna", "Ben")
    await table.do("start", seat=1)
    running = (await table.do("roll", "Anna"))["commitment"]
    copy = await copy_of(table)
    view = await copy.ask()
    assert (view["game"]["number"], view["to_move"], view["legal"]) == (1, "Anna", ["roll"])
    copys_next, tables_next = [(await each.do("abandon"))["commitment"] for each in (copy, table)]
    assert len({running, view["commitment"], copys_next, tables_next}) == 4
    assert running.encode() not in await copy.ask("/record")


async def test_a_copy_writes_nothing_to_the_club_and_its_night_counts_each_game_once(direct):
    club = await direct.club(**QUICK)
    table = await club.table("Anna", "Ben")
    await table.lose("Anna")
    copy = await copy_of(table, seat=1)
    await copy.lose("Ben")
    await copy.do("strike", number=1)
    assert await club.tally() == {"Anna": (1, 1), "Ben": (1, 0)}
    await copy.do("restore", number=1)
    await club.ask("/import", json.dumps(await copy.ask("/night.json", by="host")).encode())
    assert await club.tally() == {"Anna": (2, 1), "Ben": (2, 1)}


async def test_a_copy_takes_a_seat_of_the_table_and_a_log_within_the_limit(direct, monkeypatch):
    table = await direct.table("Anna", "Ben")
    with pytest.raises(Refused, match="404 no-such-seat"):
        await copy_of(table, seat=3)
    monkeypatch.setattr(copying, "MAX_ENTRIES", 2)
    with pytest.raises(Refused, match="400 too-long-to-copy"):
        await copy_of(table)
