"""The page knows no game, and plays each from what the server says of it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import dicecup
from dicecup.games.catalogue import RULEBOOKS
from dicecup.table.game_info import notation_of
from dicecup.words import say
from tests.support.client import TableClient
from tests.web.tables import button, main_button, phone_of, seat, tap_keys
from tests.web.test_real_dice import EVERY_PATH
from tests.web.test_turns import die, expect_kept, with_dice

WEB = Path(dicecup.__file__).parent / "web"


def test_no_script_names_a_game_or_reads_its_own_board():
    games = "|".join(RULEBOOKS)
    known = re.compile(rf"""["'`.](?:{games})\b|\bhorses\b|\.tokens\b""")
    code = {path: re.sub(r"//.*|/\*[\s\S]*?\*/", "", path.read_text("utf-8")) for path in WEB.rglob("*.js")}
    assert {path.name: found for path, text in code.items() if (found := known.findall(text))} == {}


@pytest.mark.slow
def test_every_hand_has_the_name_that_its_game_gives_it(server, phones):
    page = phones.open(server.url)
    expect(page.locator(".home-menu button.paper:has(.die)")).to_have_count(len(RULEBOOKS))
    rules = [book.resolve(preset) for book in RULEBOOKS.values() for preset in book.presets]
    hands = [hand for each in rules for hand in notation_of(each).hands]
    names = "async (hands) => hands.map((await import('/static/base/words.js')).handName)"
    assert page.evaluate(names, [hand.hand for hand in hands]) == [
        say(hand.name.words, faces=hand.name.figure) if hand.name.words else hand.name.figure for hand in hands
    ]


@pytest.mark.slow
def test_dice_that_must_be_kept_lie_aside_and_stay_there(server, phones):
    _, page = with_dice(server, phones, [1, 2, 2, 5, 6], game="ship-captain-crew")
    for name in "Ship, Die: 6", "Captain, Die: 5":
        expect(page.get_by_role("button", name=name, pressed=True).locator(".figure")).to_be_visible()
    die(page, 6, kept=True).tap()
    expect(page.get_by_role("alert")).to_have_text(say("error.keep-all-aboard"))
    expect(main_button(page)).to_have_text("Roll 3")


@pytest.mark.slow
def test_where_any_one_more_die_must_be_kept_the_player_picks_it(server, phones):
    _, page = with_dice(server, phones, [1, 2, 4, 5, 6], game="threes")
    expect(page.locator(".call")).to_contain_text("4 throws left")
    main_button(page).click(force=True)
    expect(page.get_by_role("alert")).to_have_text(say("error.keep-one-more"))
    die(page, 5).tap()
    die(page, 5, kept=True).tap()
    expect_kept(page)
    die(page, 2).tap()
    die(page, 1).tap()
    expect(main_button(page)).to_have_text("Roll 3")
    main_button(page).click()
    tap_keys(page, "Die: 4", "Die: 4", "Die: 4")
    # Three dice are left, and each throw must keep one.
    expect(page.locator(".call")).to_contain_text("2 throws left")


@pytest.mark.slow
def test_a_hand_is_called_and_shown_without_throws_where_they_play_no_part(server, phones):
    table = TableClient(server, "Joe", "Kim", game="ship-captain-crew", dice="real")
    table.start("Joe")
    page = phone_of(phones, table, "Kim")
    tap_keys(page, "10 cargo")
    expect(page.locator(".to-beat")).to_have_text("To beat · Joe cargo 10")
    expect(seat(page, "Joe").locator(".shown")).to_have_text("cargo 10")
    button(page, "nothing").click()
    expect(page.locator(".caption, .bill").last).to_contain_text("Joe wins the round")


@pytest.mark.slow
@pytest.mark.parametrize("game", ["ship-captain-crew", "threes"])
def test_the_keypad_offers_every_call_and_no_other(server, phones, game):
    table = TableClient(server, "Joe", "Kim", game=game, dice="real")
    calls = table.start("Joe")["game"]["calls"]
    taps = phone_of(phones, table, None).evaluate(EVERY_PATH)
    assert sorted(taps) == sorted(call["move"] for call in calls)
