"""What a phone that follows a table is told."""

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
