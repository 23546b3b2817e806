"""Throwing together, the tally and extra rounds, as a program meets them."""

import pytest

from tests.support.direct import QUICK, Refused

TALLY = {"game": "schock", "rules": "stammtisch", "dice": "tally"}


async def test_the_tables_moves_come_with_the_move_before_them_and_only_once(direct):
    table = await direct.table("Anna", "Ben", "Cleo", game="schock", house={"cover": "choice"}, together=True)
    await table.do("start", seat=1)
    phone, command = await table.phone("Anna"), await table.command("roll covered")
    phone.heard()
    await phone.say(command)
    heard = [await phone.hear("view") for _ in range(3)]
    assert [(each["view"]["game"]["last"]["player"], "ack" in each) for each in heard] == [
        (0, False),
        (1, False),
        (2, True),
    ]
    direct.restart()
    assert await table.ask("/moves", command, "Anna") == heard[-1]["view"]


async def test_bots_throw_together_to_the_end(direct):
    table = await direct.table(game="schock", rules="stammtisch", house={"tokens": 3}, together=True)
    for name in ("Ace", "Otto", "Rosie"):
        await table.join(name, "host", bot="regular")
    phone = await table.phone()
    await table.do("start")
    await phone.hear("view", lambda view: view["over"])
    assert len((await table.ask("/tab"))["games"]) == 1


async def test_an_entry_that_starts_a_game_counts_once_and_is_undone_after_a_restart(direct):
    table = await direct.table("Anna", "Ben", game="bar-dice", dice="tally", coach=True)
    await table.do("lost", seat=1)
    command = await table.command("lost", seat=2)
    for _ in range(2):
        assert (await table.ask("/moves", command, "Anna"))["game"]["number"] == 2
        direct.restart()
    assert (await table.do("undo"))["loser"] == "Anna"
    assert [game["loser"] for game in (await table.ask("/tab"))["games"]] == ["Anna"]


async def test_a_mixed_table_has_the_records_of_its_refereed_games(direct):
    table = await direct.table("Anna", "Ben", **QUICK)
    await table.lose("Anna")
    await table.do("set", settings={"dice": "tally"})
    await table.do("lost", seat=2)
    await table.do("feat", seat=1)
    assert await table.ask("/record") == await table.ask("/games/1/record")
    assert (await table.ask("/rounds"))["rounds"] == []
    assert sum((await table.ask("/faces"))["counts"]) == 0
    for path in ("2/record", "2/review", "3/record", "3/review"):
        with pytest.raises(Refused, match="404 tally-has-no-record"):
            await table.ask(f"/games/{path}")


async def test_a_tally_feeds_its_club_and_an_undo_takes_that_back(direct):
    club = await direct.club(**TALLY)
    table = await club.table("Anna", "Ben")
    for seat in (1, 2, 2, 1):
        await table.do("lost", seat=seat)
    await table.do("undo")
    assert await club.tally() == {"Anna": (1, 0), "Ben": (1, 1)}
    await table.do("undo")
    await table.do("lost", seat=1)
    assert await club.tally() == {"Anna": (1, 1), "Ben": (1, 0)}


async def test_an_extra_round_that_is_sent_again_is_one(direct):
    table = await direct.table("Anna", "Ben")
    command = await table.command("extra", seat=2, reason="Five aces")
    for _ in range(2):
        await table.ask("/moves", command, "Anna")
        direct.restart()
    assert [(each["name"], each["reason"]) for each in (await table.ask("/tab"))["extras"]] == [("Ben", "Five aces")]


async def test_an_entry_after_another_counts_only_if_that_one_did_and_nothing_came_between(direct):
    table = await direct.table("Anna", "Ben", "Cleo", **TALLY)
    first = await table.command("lost", seat=1) | {"id": "the longest id".ljust(200, ".")}
    await table.ask("/moves", first, "Anna")
    await table.join("Dora")
    second = {"id": "second", "move": "lost", "seat": 2, "after": first["id"]}
    await table.ask("/moves", second, "Anna")
    await table.do("feat", seat=3)
    with pytest.raises(Refused, match="409 moved-on"):
        await table.ask("/moves", {"id": "third", "move": "lost", "seat": 1, "after": "second"}, "Anna")
    with pytest.raises(Refused, match="409 earlier-did-not-count"):
        await table.ask("/moves", {"id": "fourth", "move": "lost", "seat": 1, "after": "third"}, "Anna")
    view = await table.ask("/moves", second, "Anna")
    assert [entry["player"] for entry in view["game"]["tally"]["entries"]] == [0, 1, 2]
