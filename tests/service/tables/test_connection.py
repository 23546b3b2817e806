"""What a phone that follows a table is told."""

import random

import pytest

from dicecup import read_record


async def test_a_phone_is_told_the_view_what_it_holds_and_who_is_there(direct):
    table = await direct.table("Joe", "Kim")
    joe = await table.phone("Joe")
    first = await joe.hear("view")
    assert (first["view"], first["you"]["seats"], first["you"]["host"]) == (await table.ask(), [1], False)
    kim = await table.phone("Kim")
    kim.connection.end()
    assert [message["present"]["seats"] for message in joe.heard()] == [[1], [1, 2], [1]]


async def test_only_the_sender_gets_the_ack_and_a_repeat_gets_nothing_else(direct):
    table = await direct.table("Joe", "Kim")
    joe, kim, start = await table.phone("Joe"), await table.phone("Kim"), await table.command("start")
    joe.heard(), kim.heard()
    for _ in range(2):
        await joe.say(start)
    view = await table.ask()
    assert joe.heard() == [{"view": view, "ack": start["id"]}, {"ack": start["id"]}]
    assert kim.heard() == [{"view": view}]


def changed(view, changes):
    """As the protocol's page says to."""
    game = {"game": (view["game"] or {}) | changes["game"]} if changes.get("game") else {}
    return view | changes | game


def without_the_empty(view):
    parts = (view | {"game": None}, view["game"] or {})
    return [
        {name: value for name, value in part.items() if value is not False and value not in (None, [])}
        for part in parts
    ]


@pytest.mark.parametrize("settings", [{"game": "schock", "together": True, "timer": 600}, {"dice": "real"}])
async def test_changes_make_the_views_that_other_phones_get_whole_in_far_fewer_characters(direct, settings):
    table, chance = await direct.table("Joe", "Kim", **{"game": "bar-dice"} | settings), random.Random(1)
    whole, lean = await table.phone("host"), await table.phone("Joe", changes=True)
    view = (await lean.hear("view"))["view"]
    whole.heard()
    for number in range(150):
        now = await table.ask()
        command = {"move": chance.choice(now["legal"] or ["start"])}
        if calls := now["legal"] and now["game"].get("calls"):
            command = {"move": chance.choice([*(call["move"] for call in calls[::9]), "undo"])}
        elif now["legal"] and now["game"]["real_dice"]:
            command["dice"] = [chance.randint(1, 6)]
        if number % 40 == 39:
            await table.phone(changes=True)
            await table.do("rename", seat=2, name=f"Kim {number}")
        else:
            await table.do(by="Kim" if (now["to_move"] or "").startswith("Kim") else "Joe", **command)
    views = [message["view"] for message in whole.heard() if "view" in message]
    all_changes = [message["changes"] for message in lean.heard() if "present" not in message]
    for expected, changes in zip(views, all_changes, strict=True):
        view = changed(view, changes)
        assert without_the_empty(view) == without_the_empty(expected)
    assert view["game"]["number"] > 1
    assert len(str(all_changes)) < 0.7 * len(str(views))


async def test_changes_come_with_the_ack_and_with_what_the_key_now_holds(direct):
    table = await direct.table("Joe", "Kim")
    joe, leave = await table.phone("Joe", changes=True), await table.command("leave", seat=1)
    joe.heard()
    await joe.say(leave)
    told = joe.heard()[0]
    assert (told["changes"]["players"], told["you"]["seats"], told["ack"]) == (["Kim"], [], leave["id"])
    assert "view" not in told


@pytest.mark.parametrize(
    ("message", "answer"),
    [({"id": "1", "move": 7}, "bad-message"), ({"id": "1", "move": "abandon", "version": 3}, "host-only")],
)
async def test_a_refusal_comes_under_its_id_and_the_link_stays(direct, message, answer):
    phone = await (await direct.table("Joe", "Kim")).phone("Joe")
    await phone.say(message)
    await phone.say({"ping": 1})
    assert (await phone.hear("ack"))["error"]["code"] == answer
    assert (await phone.hear("pong"), phone.closed) == ({"pong": 1}, None)


async def test_a_phone_at_a_deleted_table_is_turned_away(direct):
    table = await direct.table("Joe")
    early = await table.phone("Joe")
    await table.ask(by="host", method="DELETE")
    assert (early.closed, (await table.phone("Joe")).closed) == (404, 404)
    assert await direct.store.logs() == []


async def test_bots_play_a_whole_game_with_the_coach_on_and_it_can_be_reviewed(direct):
    table = await direct.table(coach=True)
    for level in ("easy", "regular", "best"):
        await table.join(level, "host", bot=level)
    phone = await table.phone("host")
    await table.do("start")
    assert sum((await phone.hear("odds"))["odds"]["lose"].values()) == pytest.approx(1)
    loser = (await phone.hear("view", lambda view: view["over"]))["view"]["loser"]
    assert read_record(await table.ask("/games/1/record")).game.loser == loser
    assert (await table.ask("/games/1/review"))["loser"] == loser
    assert [game["loser"] for game in (await table.ask("/tab"))["games"]] == [loser]
