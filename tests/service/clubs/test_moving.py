"""A club moves from one service to another, as from a phone to a server."""

import json

import pytest

from dicecup.club.exchange import merge
from dicecup.service.clubs import club_log
from tests.support.direct import QUICK, Refused


async def test_a_night_and_then_the_whole_club_arrive_with_their_records_and_money(start_direct, monkeypatch):
    monkeypatch.setattr(merge, "_FACTS_A_PART", 2)
    monkeypatch.setattr(club_log, "LARGEST_COMMIT", 100)
    phone, server = start_direct(), start_direct()
    club = await phone.club(**QUICK, fines={"currency": "JPY", "game": 300})
    await club.ask("/results", {"id": "x", "players": ["Anna", "Cem"], "loser": "Cem", "night": "2026-01-15"})
    table = await club.table("Anna", "Ben")
    for loser in ("Anna", "Ben", "Anna"):
        await table.lose(loser)
    other = await server.club()
    night, whole = [json.dumps(await club.ask(f"/export/{name}.json")).encode() for name in ("night", "club")]
    assert [(await other.ask("/import?file=club.json", file))["games"] for file in (night, whole, night)] == [3, 1, 0]
    server.restart()
    assert (await other.tally(), await other.ask("/kitty")) == (await club.tally(), await club.ask("/kitty"))
    for number in (1, 2, 3):
        assert await other.ask(f"/results/{number}/record") == await club.ask(f"/results/{number + 1}/record")
    assert len((await other.ask("/export/club.json"))["records"]) == 3

    deeds = (await other.ask("/history", key=other.look_key))["deeds"]
    assert [(deed["id"], deed["file"], deed["games"]) for deed in deeds] == [(2, "club.json", 1), (1, "club.json", 3)]
    with pytest.raises(Refused, match="403 club-look-only"):
        await other.ask("/history/1/undo", {}, key=other.look_key)
    assert await other.ask("/history/1/undo", {}) == await other.ask("/history/1/undo", {})
    assert await other.tally() == await club.tally()
    await other.ask("/history/2/undo", {})
    assert await other.tally() == {}


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
@pytest.mark.parametrize("currency", ["EUR", "JPY", "KWD"])
async def test_a_kittys_export_imports_to_the_last_cent(direct, currency, file_format):
    club, other = await direct.club(fines={"currency": currency, "game": 1_999}), await direct.club()
    await club.ask("/results", {"id": "x", "players": ["=1+1", "Ben"], "loser": "=1+1"})
    await club.ask("/bookings", {"id": "x", "name": "Ben", "kind": "payment", "cents": 29, "reason": "+1, in cash"})
    sheet = await club.ask(f"/export/kitty.{file_format}", language="de")
    assert [(await each.ask("/import", sheet))["bookings"] for each in (other, other, club)] == [2, 0, 0]
    assert await other.ask("/kitty") == await club.ask("/kitty")
    assert (await other.ask("/kitty/lines?name=Ben"))["lines"][0]["reason"] == "+1, in cash"


async def test_halves_go_out_in_a_sheet_and_come_in_again(direct):
    club, other = await direct.club(), await direct.club()
    await club.ask("/results", {"id": "x", "players": ["Anna", "Ben"], "loser": "Ben", "halves": ["Anna", "Ben"]})
    await club.ask("/results", {"id": "y", "players": ["Anna", "Ben"], "loser": "Ben"})
    await other.ask("/import", await club.ask("/export/results.csv", language="de"))
    assert [result["halves"] for result in (await other.ask("/results"))["results"]] == [[], ["Anna", "Ben"]]
