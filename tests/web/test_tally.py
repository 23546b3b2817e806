"""A table that referees itself, and taps only who lost."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LANDSCAPE, SMALL, TV, assert_accessible
from tests.support.client import TableClient, ask, ok
from tests.web.tables import button, open_dialog, phone_of, sheet, sit_down, table_of, wait_for

NAMES = ("Anna", "Ben", "Cleo", "Kalle")
TALLY = {"game": "schock", "rules": "stammtisch", "dice": "tally"}


def tile(page, name):
    return page.locator(".tile").filter(has=page.get_by_text(name, exact=True))


def loses(page, name, then):
    tile(page, name).locator("button.tile-name").click()
    expect(page.locator(".tally-head")).to_contain_text(then)
    expect(page.locator('[aria-busy="true"]')).to_have_count(0)


def test_a_game_is_four_taps_and_the_next_starts_with_its_first(server, phones):
    table = TableClient(server, *NAMES, **TALLY)
    page, tv = phone_of(phones, table, "Anna"), phone_of(phones, table, None, TV, "/screen")
    button(page, "Start").click()
    expect(page.locator(".tally-head h2")).to_have_text("Who lost the first half?")
    place = tile(page, "Kalle").bounding_box()
    button(page, "Cleo: Schock aus").click()
    expect(tile(tv, "Cleo")).to_contain_text("Schock aus ×1")
    loses(page, "Kalle", "Kalle lost the first half.")
    loses(page, "Ben", "Who lost the final?")
    expect(page.locator("button.tile-name bdi")).to_have_text(["Ben", "Kalle"])
    expect(tile(tv, "Anna")).to_contain_text("safe")
    loses(page, "Kalle", "Kalle buys a round for 4")
    expect(tile(tv, "Kalle").get_by_role("img", name="1 game lost tonight")).to_be_visible()
    assert tile(page, "Kalle").bounding_box() == pytest.approx(place, abs=2)
    assert "🎲" not in page.title()

    loses(page, "Anna", "Anna lost the first half.")
    assert table.get()["game"]["number"] == 2
    button(page, "Undo").click()
    expect(tv.locator(".tally-bill")).to_have_text("Kalle buys a round for 4")
    button(page, "Undo").click()
    expect(tv.locator(".tally-head h2")).to_have_text("Who lost the final?")
    expect(tv.get_by_role("img", name="1 game lost tonight")).to_have_count(0)
    assert tv.locator("button").count() == 0


@pytest.mark.slow
def test_a_tally_is_opened_from_the_home_page_on_one_phone(server, phones):
    page = phones.open(server.url)
    page.get_by_role("button", name="Bar Dice").click()
    sheet(page).get_by_role("radio", name="Tally only").check()
    button(page, "Open a table").click()
    for name in NAMES[:2]:
        sit_down(page, name)
    expect(page.locator(".qr")).to_have_count(0)
    button(page, "Start").click()
    expect(page.locator(".tally-head h2")).to_have_text("Who lost?")
    loses(page, "Ben", "Ben buys a round for 2")
    tab = open_dialog(page, button(page, "The tab"), "Tonight's tab")
    expect(tab.locator(".tab-game")).to_contain_text("tally only")
    assert tab.get_by_text("Record").count() == tab.get_by_text("Review").count() == 0
    assert table_of(server, page).get()["loser"] == "Ben"


@pytest.mark.slow
def test_a_schock_aus_tapped_just_after_the_deciding_loss_is_that_games(server, phones):
    table = TableClient(server, *NAMES, **TALLY)
    table.do("lost", seat=2)
    page = phone_of(phones, table, "Anna")
    loses(page, "Ben", "Ben buys a round for 4")
    button(page, "Cleo: Schock aus").click()
    expect(page.locator(".tally-bill")).to_contain_text("Cleo threw Schock aus.")
    expect(tile(page, "Cleo")).to_contain_text("×1")
    button(page, "Undo").click()
    expect(page.locator(".tally-bill")).to_have_text("Ben buys a round for 4")
    assert table.get()["game"]["number"] == 1


@pytest.mark.slow
def test_a_latecomer_has_a_tile_from_the_next_game_and_a_table_can_go_back_to_dice(server, phones):
    table = TableClient(server, *NAMES[:2], **TALLY)
    table.do("lost", seat=1)
    page = phone_of(phones, table, None)
    expect(page.locator(".tile")).to_have_count(2)
    assert page.locator(".tile button").count() == 0
    page.locator(".thumb-bar input").fill("Dora")
    button(page, "Sit down").click()
    expect(page.locator(".caption")).to_have_text("In from the next game: Dora")
    table.do("lost", seat=1)
    loses(page, "Dora", "Dora lost the first half.")
    loses(page, "Dora", "Dora buys a round for 3")
    table.do("set", settings={"dice": "real"})
    expect(page.locator(".bill h2")).to_have_text("Dora buys a round for 3")
    expect(button(page, "Review")).to_have_count(0)
    button(open_dialog(page, button(page, "Next game"), "Who opens?"), "Dora").click()
    wait_for(table, lambda view: view["to_move"] == "Dora")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "locale", "count"), [(SMALL, "de-DE", 6), (SMALL, "en-US", 13), (LANDSCAPE, "de-DE", 4)]
)
def test_the_tally_is_accessible(server, phones, size, locale, count):
    names = ["Maximiliane-Charlotte II", *(f"Gast {number}" for number in range(1, count))]
    table = TableClient(server, *names, **TALLY)
    page = phone_of(phones, table, "host", size, locale=locale)
    assert_accessible(page)
    for move, seat, shows in [("feat", 3, ".tile-feat b"), ("lost", 1, ".tile-half"), ("lost", 2, ".tile.safe")]:
        table.do(move, seat=seat)
        expect(page.locator(shows).first).to_be_visible()
    assert_accessible(page)
    table.do("lost", seat=1)
    expect(page.locator(".tally-bill")).to_be_visible()
    assert_accessible(page)


@pytest.mark.slow
def test_a_clubs_table_keeps_a_tally_that_counts_for_it(server, phones):
    club = ok(ask(f"{server.url}/api/clubs", {"name": "Zur Linde", "game": "schock", "rules": "stammtisch"}))
    url = f"{server.url}/api/clubs/{club['id']}"
    opened = ok(ask(f"{url}/tables", {"players": NAMES, "dice": "tally"}, club["key"]))
    page = phones.open(f"{server.url}/t/{opened['code']}", remembers={f"key.{opened['code']}": opened["key"]})
    button(page, "Start").click()
    loses(page, "Ben", "Ben lost the first half.")
    loses(page, "Ben", "Ben buys a round for 4")
    people = ok(ask(f"{url}/standings", key=club["key"]))["people"]
    assert [(each["name"], each["halves_lost"], each["sweeps"]) for each in people if each["losses"]] == [("Ben", 2, 1)]
