import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import INSECURE_HOST, SMALL, assert_accessible
from tests.support.client import ok
from tests.support.clubs import ClubClient
from tests.support.server import server, start_server  # noqa: F401
from tests.web.club.taps import expect_order, front, show, tap, write
from tests.web.club.treasurer import treasurer
from tests.web.tables import phone_of

SHEET = """Datum;Verlierer;Spieler
15.11.2025;Jürgen;Anna, Jürgen, <b>
15.01.2026;Jürgen 🍺;Anna, Jürgen 🍺, <b>
15.01.2026;<b>;Anna, Jürgen 🍺, <b>
22.01.2026;Anna;Anna, שרה, Maximiliane von Hohenfel
""".encode()


@pytest.fixture
def club(server):  # noqa: F811
    club = ClubClient(server, zone="Europe/Berlin", house={"tokens": 1})
    club.do("/import", SHEET)
    return club


def test_from_founding_to_a_first_result_on_plain_http(phones, server):  # noqa: F811
    page = phones.open(f"http://{INSECURE_HOST}:{server.port}/club")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    write(page, "Name a new club", "The <Anchor>")
    link = page.get_by_role("textbox", name="To keep score")
    expect(link).to_have_value(re.compile(rf"http://{INSECURE_HOST}:\d+/club#\w+\.\w+"))
    key = link.input_value().rpartition(".")[2]
    tap(page, "Copy")
    expect(page.get_by_role("alert")).to_have_text("Link copied.")
    show(page, "To look")
    onlooker = phones.open(page.get_by_role("textbox", name="To look").input_value())
    tap(page, "Close", "Name the regulars")
    for name in ("Anna", "Ben"):
        write(page, "Name a regular", name)
    expect(page.locator(".leaf bdi")).to_have_text(["Anna", "Ben"])

    tap(page, "Result", "Ben", "Anna")
    write(page, "Someone else", "Zoe")
    page.get_by_role("group", name="Loser").get_by_role("button", name="Zoe").click()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert").last).to_have_text("Written down: Zoe lost.")

    onlooker.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect_order(onlooker, "Anna", "Ben", "Zoe")
    expect(onlooker.locator(".board-line").last).to_contain_text("lost 1 of 1")
    expect(onlooker.locator(".whole")).to_have_text(["0", "0", "1"])
    expect(onlooker.get_by_role("heading", level=1)).to_have_text("The <Anchor>")
    expect(onlooker.locator(".club-actions")).to_have_count(0)
    assert not any(key in url for url in asked)


@pytest.mark.slow
def test_tonights_table_seats_the_regulars_in_the_order_of_the_taps(phones, club):
    page = phones.open(club.link)
    tap(page, "Start tonight's table", "<b>", "Anna")
    show(page, "Real dice")
    tap(page, "Open the table")
    page.wait_for_url("**/t/*")
    code = page.url.rpartition("/")[2]
    key = json.loads(page.evaluate(f"localStorage['dicecup.key.{code}']"))
    table = club.table("<b>", "Anna", dice="real", together=True, key=key)
    assert (table.code, table.get()["players"]) == (code, ["<b>", "Anna"])
    assert club.do()["settings"]["dice"] == "real"
    table.start("Anna")
    table.call("221 in 1", "schock-aus in 1")

    page.goto(club.link)
    expect(page.get_by_role("link", name=f"To table {code}")).to_be_visible()
    show(page, "Games")
    page.locator(".leaf", has_text="Tonight").get_by_role("button", name="Anna lost").click()
    expect(front(page)).to_contain_text("1 × Schock aus")
    tap(page, "The record")
    expect(page.locator("pre")).to_contain_text("Anna: 221 in 1")


@pytest.mark.slow
def test_periods_merging_and_a_correction_with_its_trace(phones, club):
    page = phones.open(club.link)
    expect(page.locator(".board h2")).to_have_text("3 games · 2 nights")
    tap(page, "Earlier")
    expect_order(page, "<b>", "Anna", "Jürgen")
    tap(page, "Season 2025", "All time", "Jürgen 🍺", "Merge", "Jürgen")
    expect(front(page)).to_contain_text("All games, debts and payments of Jürgen 🍺 go to Jürgen")
    tap(page, "Merge")
    expect(page.locator(".board-line").last).to_contain_text("Jürgenlost 2 of 3")
    expect(page.locator("dialog")).to_have_count(0)

    show(page, "Games")
    tap(page, "<b> lost", "Correct")
    page.get_by_role("group", name="Loser").get_by_role("button", name="Anna").click()
    page.get_by_label("Why?").fill("Wrong line")
    tap(page, "Save")
    expect(page.locator(".trace").first).to_contain_text(
        "Before: <b> lost on Jan 15, 2026, among Anna, Jürgen, <b>.Wrong line"
    )
    expect(page.locator("dialog")).to_have_count(1)
    tap(page, "Strike")
    expect(page.locator(".trace li:not(.undoable)")).to_have_count(2)
    assert club.tally()["Anna"] == (3, 1)


@pytest.mark.slow
def test_exporting_in_german(phones, club):
    page = phones.open(club.link, locale="de-DE")
    tap(page, "Menü", "Exportieren")
    with page.expect_download() as download:
        tap(page, "Ergebnisse: CSV")
    assert download.value.suggested_filename == "The Anchor - Ergebnisse - Saison 2026.csv"
    assert download.value.path().read_text("utf-8-sig").splitlines()[-1].startswith("2026-01-22;Anna;Anna, שרה")


@pytest.mark.slow
def test_new_links_keep_this_phone_in_even_if_the_answer_is_lost_and_then_the_club_is_deleted(phones, club):
    page, other = phones.open(club.link), phones.open(club.link)
    expect(other.locator(".board")).to_be_visible()
    page.route("**/links", lambda route: (route.fetch(), route.abort()))
    tap(page, "Menu", "The club's links", "Make new links", "Make new links")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    for phone in (page, other):
        phone.reload()
    expect(other.get_by_role("alert")).to_contain_text("This link does not open the club.")
    expect(other.locator("a.paper")).to_have_count(0)

    tap(page, "Menu", "Delete the club")
    club.key = page.url.rpartition(".")[2]
    with page.expect_download() as download:
        tap(page, "Export everything")
    assert json.loads(download.value.path().read_bytes()) == club.do("/export/club.json")
    write(page, "Type “delete”", "no")
    expect(page.get_by_role("alert")).to_be_visible()
    ok(club.ask())
    write(page, "Type “delete”", "Delete")
    expect(page.get_by_role("heading", level=1)).to_have_text("Your club")
    assert club.ask().status == 404


@pytest.mark.slow
def test_settings_and_rules_are_saved(phones, club):
    page = phones.open(club.link)
    tap(page, "Menu", "Name, season and time zone")
    page.get_by_label("A season begins in").select_option(label="September")
    page.get_by_role("combobox", name="Time zone").select_option("America/Chicago")
    tap(page, "Save")
    expect(page.locator(".period")).to_contain_text("Season 2025/26")
    tap(page, "Menu", "The club's rules")
    show(page, "Bar Dice")
    tap(page, "Switch")
    show(page, "Tavern")
    tap(page, "Save")
    expect(page.locator("dialog")).to_have_count(0)
    settings = club.do()["settings"]
    assert [settings[key] for key in ("zone", "game", "rules", "house")] == [
        "America/Chicago",
        "bar-dice",
        "tavern",
        {},
    ]


@pytest.mark.slow
def test_the_page_says_when_the_server_is_gone_and_catches_up_by_itself(phones, club):
    page = phones.open(club.link)
    expect(page.locator(".board")).to_be_visible()
    club.server.stop()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    club.server.start()
    club.enter("Anna, Zoe", "Zoe")
    expect(page.locator(".board")).to_contain_text("Zoe")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_standings_are_accessible(phones, club):
    page = phones.open(club.link)
    expect(page.get_by_role("img", name=re.compile(r"It ends at: Anna 0\.0"))).to_be_attached()
    assert_accessible(page)


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_every_screen_is_reached_on_a_small_phone_held_sideways(phones, server):  # noqa: F811
    """The upright tour has what each one holds. Turned, only the frame differs, so one of each frame is checked."""
    frames = {
        "club-standings",
        "club-list",
        "club-menu",
        "club-prices",
        "club-shared-fine",
        "club-annual",
        "table-fines",
    }
    for name, page in treasurer(server, phones, SMALL[::-1]):
        print(name)
        if name in frames:
            assert_accessible(page)
            frames.remove(name)
    assert not frames


@pytest.mark.slow
def test_odd_names_are_accessible_in_english(phones, club):
    club.do("/results/4", {"loser": "שרה", "note": "Misheard"}, "PATCH")
    club.do("/results/3", {"struck": True}, "PATCH")
    page = phones.open(club.link)
    show(page, "Games")
    for taps, shows in [([], ".struck"), (["Corrected"], ".trace"), (["Correct"], ".chips")]:
        tap(page, *taps)
        expect(page.locator(shows).last).to_be_visible()
        assert_accessible(page)


@pytest.mark.slow
def test_a_name_that_is_typed_but_not_added_plays_too(phones, club):
    club.do("/people", {"name": "O'Neil", "regular": True})
    page = phones.open(club.link)
    tap(page, "Result", "Anna")
    write(page, "Someone else", "o\u2019neil")
    losers = page.get_by_role("group", name="Loser").get_by_role("button")
    expect(losers).to_have_text(["Anna", "O'Neil"])
    losers.first.click()
    page.get_by_label("Someone else").fill("Zoe")
    tap(page, "Save")
    expect(page.get_by_role("alert")).to_have_text("Written down: Anna lost.")
    assert club.tally()["Zoe"] == (1, 0)

    tap(page, "Start tonight's table", "O'Neil", "Zoe")  # They have played tonight, and now go home.
    page.get_by_label("Someone else").fill("Ben")
    tap(page, "Open the table")
    expect(page.locator(".seat bdi")).to_have_text(["Anna", "Ben"])


@pytest.mark.slow
def test_new_links_warn_of_the_open_table_which_then_says_that_it_is_cut_off(phones, club):
    table = club.table("Anna", "Ben")
    at_table = phone_of(phones, table, "host")
    page = phones.open(club.link)
    tap(page, "Menu", "The club's links", "Make new links")
    expect(front(page)).to_contain_text(f"Table {table.code} and every other open table are cut off")
    tap(page, "Make new links")
    expect(at_table.locator(".caption")).to_contain_text("Games at this table no longer count")
