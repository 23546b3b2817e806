"""Moves and records in the reader's words."""

import pytest
from playwright.sync_api import expect

from tests.support.client import TableClient
from tests.web.panels.opening import close, open_from_tab, open_tab, pictured, throw
from tests.web.tables import button, open_dialog, phone_of


def test_the_german_sheet_tells_a_record_in_german(server, phones):
    house = {"halves": 1, "take-back": "on"}
    table = TableClient(
        server, "Anna", 'Ben: "keep", 1', "Cem", game="schock", rules="stammtisch", dice="real", house=house
    )
    table.start()
    throw(table, "roll: 6", "roll: 2", "roll: 1", "roll: 366", "keep 1: 145", "roll covered")
    table.call("schock-aus in 1", "covered in 3")
    throw(table, "lift: 122", "lift schock-4")
    page = phone_of(phones, table, "Anna", locale="de-DE")
    open_tab(page)
    record = open_from_tab(page, "record", 1)
    assert record.locator(".told-record :is(p, h3, dt, dd)").all_text_contents() == [
        *("Schocken · Stammtisch", "Hälften: Ohne Hälften", "Zurücknehmen: Zurück ist erlaubt"),
        'Anna, Ben: "keep", 1, Cem',
        *("Auswürfeln", "Anna", "6", 'Ben: "keep", 1', "2", "Cem", "1"),
        *("Runde 1", "Anna", "366 (Sechsen gedreht, 1 raus) → 145 (alle zurück) → dunkel"),
        *('Ben: "keep", 1', "Schock aus im Ersten", "Cem", "dunkel im Dritten"),
        *("Anna", "deckt 122 auf", "Cem", "deckt Schock 4 auf"),
    ]
    expect(record.locator("pre")).to_be_hidden()
    record.get_by_text("So steht es in der Datei").click()
    expect(record.locator("pre")).to_be_visible()
    assert record.locator("pre").text_content() == table.get("/games/1/record")


@pytest.mark.slow
def test_an_abandoned_game_is_told_to_its_open_turn(server, phones):
    table = TableClient(server, "Joe", "Kim", dice="real")
    table.start(first="Joe")
    table.call("43 in 3", "nothing")
    throw(table, "roll: 12345", "keep 15: 11256")
    table.do("abandon")
    page = phone_of(phones, table, "Joe")
    open_tab(page)
    assert open_from_tab(page, "record", 1).locator(".told-record :is(p, h3, dd)").all_text_contents() == [
        *("Bar Dice · Classic", "Joe, Kim", "Joe opens.", "Round 1", "43 all day", "nothing"),
        *("Round 2", "12345 (keeps 15) → 11256 → still to decide", "The game was not played to the end."),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "calls", "told"),
    [
        ("ship-captain-crew", ["cargo-9", "cargo-10 in 3", "nothing"], ["cargo 9", "cargo 10", "nothing"]),
        ("threes", ["total-9", "total-5 in 5", "moon"], ["total 9", "total 5", "the moon"]),
    ],
)
def test_a_call_is_told_as_its_hand_where_throws_do_not_count(server, phones, game, calls, told):
    table = TableClient(server, "Joe", "Kim", "Lee", game=game, dice="real")
    table.start(first="Joe")
    table.call(*calls)
    table.do("abandon")
    page = phone_of(phones, table, "Joe")
    open_tab(page)
    assert open_from_tab(page, "record", 1).locator(".told-record dd").all_text_contents() == told
    close(page)
    review = open_from_tab(page, "review", 1)
    for hand in told:
        button(review, "One step on").click()
        expect(review.locator(".chart-caption strong")).to_have_text(f"calls {hand}")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("locale", "turn", "covered"),
    [("en-US", "Turn sixes, keep", "the rest covered"), ("de-DE", "Sechsen drehen", "Rest dunkel")],
)
def test_the_coach_says_to_turn_the_sixes(server, phones, locale, turn, covered):
    table = TableClient(server, "Anna", "Ben", game="schock", rules="stammtisch", dice="real", coach=True)
    table.start(first="Anna")
    table.call("schock-4 in 2")
    throw(table, "roll: 666")
    page = phone_of(phones, table, "Ben", locale=locale)
    expect(page.locator(".coach .advice")).to_be_visible(timeout=200_000)
    moves = open_dialog(page, page.locator(".coach"), "Coach").locator(".row")
    assert sorted(pictured(moves.filter(has_text=turn))) == ["1", "11", "16"]
    expect(moves.first).to_contain_text(covered)
    expect(page.locator(".coach .advice")).to_contain_text(turn)
