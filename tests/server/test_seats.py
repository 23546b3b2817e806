"""Opening a table and sitting down."""

import re
import unicodedata

import pytest

from dicecup.service.tables.codes import ALPHABET
from tests.support.client import TableClient, ask, ok

OWN_KEY = "k" * 32


def test_a_code_is_short_case_blind_and_has_no_look_alikes(server):
    table = TableClient(server, "Joe")
    assert re.fullmatch(f"[{ALPHABET}]{{6}}", table.code)
    assert not set(ALPHABET) & set("0OQ1IL5S2Z8B6GUV")
    assert ok(ask(f"{server.url}/api/tables/{table.code.lower()}"))["players"] == ["Joe"]


@pytest.mark.parametrize("code", ["AAAAAA", "A", "%00AAAAA", "%ED%A0%80", "%C3%9F" * 3])
def test_an_unknown_code_is_refused_and_takes_no_memory(server, code):
    assert ask(f"{server.url}/api/tables/{code}").refusal == (404, "no-such-table")
    assert len(server.service.tables) == 0


def test_a_new_table_has_no_game(server):
    view = TableClient(server, game="schock", rules="stammtisch", house={"tokens": 15, "jule": True}).get()
    assert [view[key] for key in ("version", "players", "to_move", "legal", "over", "loser")] == [
        1,
        [],
        None,
        [],
        False,
        None,
    ]
    assert {"tokens": "15", "jule": "on", "halves": "2"}.items() <= view["settings"]["house"].items()


@pytest.mark.parametrize(
    ("body", "code", "listed"),
    [
        ({}, "field-needed", "game"),
        ({"game": "poker"}, "unknown-game", "bar-dice, schock"),
        ({"game": "schock", "rules": "tavern"}, "unknown-preset", "classic, stammtisch, jule"),
        ({"game": "schock", "house": {"flop": "on"}}, "unknown-rule", "tokens, halves"),
        ({"game": "schock", "house": {"cover": "all"}}, "unknown-value", "off, last, third"),
        ({"game": "schock", "dice": "loaded"}, "bad-message", "dice"),
        ({"game": "schock", "timer": 2}, "timer-range", "5 to 600"),
        ({"game": "schock", "stake": "x" * 41}, "bad-stake", "40"),
    ],
)
def test_bad_settings_are_refused_with_the_valid_ones(server, body, code, listed):
    answer = ask(f"{server.url}/api/tables", body)
    assert answer.refusal == (400, code)
    assert listed in answer.body["error"]["message"]


def test_a_lost_answer_to_opening_a_table_can_be_asked_for_again(server):
    def create():
        return ok(ask(f"{server.url}/api/tables", {"game": "schock"}, OWN_KEY))

    first = create()
    assert create() == first == {"code": first["code"], "key": OWN_KEY}
    ok(ask(f"{server.url}/api/tables/{first['code']}/seats", {"name": "Joe"}))
    assert create()["code"] != first["code"]


def test_a_lost_answer_to_sitting_down_can_be_asked_for_again(server):
    table = TableClient(server)
    first = ok(table.join("Joe", OWN_KEY))
    assert ok(table.join("Joe", OWN_KEY)) == ok(table.join("Joe", key=OWN_KEY)) == first
    assert (table.get()["players"], table.get()["version"]) == (["Joe"], 2)


def test_a_short_key_is_refused(server):
    assert TableClient(server).join("Joe", "secret").refusal == (400, "bad-key")


def test_one_phone_can_hold_every_seat(server):
    table = TableClient(server)
    assert {ok(table.join(name, "host"))["key"] for name in ("Joe", "Kim", "Jim")} == {table.keys["host"]}
    table.start()
    assert table.play_out()["loser"] in ("Joe", "Kim", "Jim")


@pytest.mark.parametrize(
    "name", ["<b>Joe</b>", "Jürgen 🍺", "مريم", "=1+1", 'a,b: "c" #', "👨‍👩‍👧‍👦" * 24, "e\u0301" * 24]
)
def test_names_come_back_as_typed(server, name):
    table = TableClient(server, name, "Kim")
    assert table.start(first=name)["to_move"] == name


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("JÜRGEN", "name-taken"),
        (unicodedata.normalize("NFD", "Jürgen"), "name-taken"),
        (" Ｊürgen\u200b ", "name-taken"),
        ("", "name-empty"),
        (" \u200b ", "name-empty"),
        ("x" * 25, "name-too-long"),
        ("a\x00b", "name-unprintable"),
        ("a\nb", "name-unprintable"),
        ("\u202eJoe", "name-unprintable"),
    ],
)
def test_a_bad_name_is_refused(server, name, code):
    table = TableClient(server, "Jürgen")
    assert table.join(name).refusal == (400, code)
    assert table.get()["version"] == 2


def test_a_refusal_is_in_the_language_asked_for(server):
    answer = ask(f"{server.url}/api/tables/AAAAAA", headers={"Accept-Language": "tlh-US,de-DE;q=0.8"})
    assert answer.body["error"]["message"] == "Es gibt keinen Tisch mit diesem Code."


def test_a_table_seats_32(server):
    table = TableClient(server, *(f"P{number}" for number in range(32)))
    assert table.join("One more").refusal == (400, "table-full")
    assert len(table.start()["game"]["players"]) == 32


def test_whoever_joins_during_a_game_is_dealt_into_the_next(server):
    table = TableClient(server, "Joe", "Kim")
    table.start()
    ok(table.join("Late"))
    assert table.play_out()["game"]["players"] == ["Joe", "Kim"]
    assert table.start(by="Late")["game"]["players"] == ["Joe", "Kim", "Late"]


def test_a_clubs_regular_takes_their_own_seat_by_name(server):
    table = TableClient(server)
    settings = server.run(server.service.tables.open(table.code)).state.table.settings
    table.code = server.run(server.service.tables.create(settings, table.keys["host"], ["Anna", "Ben"]))
    assert ok(table.join("ben"))["seat"] == 2
    assert [seat.get("unclaimed") for seat in table.get()["seats"]] == [True, None]
    assert table.join("Ben").refusal == (400, "name-taken")
    assert ok(table.join("Anna", "host"))["seat"] == 1
    assert table.join("Anna").refusal == (400, "name-taken")
