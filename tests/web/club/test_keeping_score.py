"""Halves and rankings, and what happens to a scorekeeper between periods, phones, tables and lost answers."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import ask, ok
from tests.support.clubs import ClubClient
from tests.web.club.taps import (
    TONIGHT,
    close_all,
    expect_alert,
    expect_nothing_waits,
    expect_order,
    front,
    lose_next_answer,
    pick,
    show,
    tap,
    write,
)
from tests.web.tables import button, phone_of

pytestmark = pytest.mark.slow


def outcomes(club):
    return [(game["night"], game["loser"], game["halves"]) for game in club.do("/results")["results"]]


def test_halves_are_written_down_shown_and_corrected(phones, regulars):
    regulars.enter("Anna, Ben, Cem", "Cem")
    page = phones.open(regulars.link)
    expect(page.locator(".board-line small")).to_have_text(["lost 0 of 1", "lost 0 of 1", "lost 1 of 1"])
    tap(page, "Result")
    pick(page, "Loser", "Anna")
    pick(page, "First half", "Ben")
    tap(page, "Save")
    expect(page.locator(".board-line", has_text="Ben").locator("small")).to_have_text(["lost 0 of 2", "1 half"])
    assert outcomes(regulars)[0] == (TONIGHT, "Anna", ["Ben", "Anna"])

    show(page, "Games")
    tap(page, "Anna lost")
    expect(page.locator(".slip")).to_contain_text("First half: BenSecond half: Anna")
    tap(page, "Correct")
    pick(page, "Loser", "Cem")
    expect(front(page)).to_contain_text("Cem lost the game, and so at least one half.")
    expect(button(page, "Save")).to_be_disabled()
    pick(page, "First half", "Cem")
    pick(page, "Second half", "Cem")
    tap(page, "Save")
    expect(page.locator(".slip")).to_contain_text("Durchmarsch: both halves")
    expect(page.locator(".trace")).to_contain_text("Halves: Ben, Anna.")
    close_all(page)
    show(page, "Standings")
    expect(page.locator(".board-line").last).to_contain_text("2 halves · 1 Durchmarsch")


def test_a_game_without_halves_asks_for_none(phones, regulars):
    regulars.do("", {"game": "bar-dice"}, "PATCH")
    page = phones.open(regulars.link)
    tap(page, "Result", "Anna", "Ben")
    expect(front(page).get_by_role("heading", level=3)).to_have_text(["Who played?", "Who lost?"])


def test_a_club_ranks_by_games_lost_by_its_own_points_or_by_losses_spared(phones, regulars):
    regulars.enter("Anna, Ben", "Anna", halves=["Ben", "Anna"], night="2026-05-25")
    regulars.enter("Ben, Cem, Dora", "Cem", halves=["Ben", "Cem"])
    page = phones.open(regulars.link)
    expect(page.locator(".whole")).to_have_text(["0", "0", "1", "1"])
    expect(page.locator(".board-line", has_text="Ben").locator("small")).to_have_text(
        ["lost 0 of 2 · 2 nights", "2 halves"]
    )
    tap(page, "Menu", "Ranking")
    show(page, "Points")
    page.get_by_label("Points for a lost half").fill("3")
    tap(page, "Save")
    expect(page.locator(".whole")).to_have_text(["0", "4", "4", "6"])
    expect_order(page, "Dora", "Anna", "Cem", "Ben")
    expect(page.get_by_role("img", name=re.compile("Points, over time.*Ben 6"))).to_be_attached()
    tap(page, "Menu", "Ranking")
    show(page, "Spared")
    tap(page, "Save")
    expect(page.locator(".balance").first).to_have_text("+0.8")


def test_who_is_here_starts_with_tonights_people(phones, regulars):
    regulars.enter("Anna, Ben", "Anna", night="2026-05-25")
    regulars.enter("Cem, Zoe", "Zoe")
    page = phones.open(regulars.link)
    tap(page, "Start tonight's table")
    expect(front(page).locator("[aria-pressed=true] bdi")).to_have_text(["Cem", "Zoe"])


def test_after_refused_dates_a_saved_game_is_shown(phones, regulars):
    regulars.enter("Anna, Ben", "Anna")
    page = phones.open(regulars.link)
    tap(page, "Season 2026")
    for first, last, refusal in [("2026-06-02", "2026-06-01", "is after the last"), ("", "20260-06-01", "not a date")]:
        page.get_by_label("From").fill(first)
        page.get_by_label("To", exact=True).fill(last)
        tap(page, "Show these dates")
        expect_alert(page, refusal)
    tap(page, "Close", "Result")
    pick(page, "Loser", "Ben")
    tap(page, "Save")
    expect(page.locator(".board h2")).to_have_text("2 games · 1 night")


def test_neither_a_game_of_2062_nor_the_new_years_dues_choose_the_season(phones, regulars):
    year = 365 * 86_400
    regulars.do("", {"fines": {"currency": "EUR", "dues": 500}}, "PATCH")
    regulars.enter("Anna, Ben", "Anna")
    regulars.server.skip(37 * year)
    regulars.enter("Anna, Ben", "Ben", night="2062-06-01")
    regulars.server.skip(-36 * year)
    page = phones.open(regulars.link)
    expect(page.locator(".period")).to_have_text("Season 2026")


def test_a_clubs_only_game_can_be_reached_when_it_is_struck(phones, regulars):
    regulars.do(f"/results/{regulars.enter('Anna, Ben', 'Anna')['id']}", {"struck": True}, "PATCH")
    page = phones.open(regulars.link)
    show(page, "Games")
    tap(page, "Anna lost", "Count it again")
    expect(page.locator(".struck")).to_have_count(0)
    assert regulars.tally()["Anna"] == (1, 1)


def test_a_correction_does_not_revert_another_scorekeepers(phones, regulars):
    game = regulars.enter("Anna, Ben", "Anna")
    page = phones.open(regulars.link)
    show(page, "Games")
    tap(page, "Anna lost", "Correct")
    page.get_by_label("Night", exact=True).fill("2026-05-31")
    page.get_by_label("Why?").fill("It was Sunday")
    regulars.do(f"/results/{game['id']}", {"loser": "Ben"}, "PATCH")
    tap(page, "Save")
    expect_alert(page, "Not saved: someone has just changed this game. It now says: Ben lost on Jun 1")
    assert outcomes(regulars) == [(TONIGHT, "Ben", [])]
    tap(page, "Save")
    expect(page.locator(".trace li").last).to_contain_text("It was Sunday")
    assert outcomes(regulars) == [("2026-05-31", "Ben", [])]


def test_a_result_whose_answer_is_lost_is_one_game(phones, regulars):
    regulars.enter("Anna, Ben", "Ben")
    page = phones.open(regulars.link)
    tap(page, "Result")
    pick(page, "Loser", "Anna")
    lose_next_answer(page, "**/results")
    tap(page, "Save")
    expect(page.locator("dialog")).to_have_count(0)
    page.reload()
    expect_nothing_waits(page)
    assert regulars.tally()["Anna"] == (2, 1)


def test_new_links_asked_for_twice_after_a_lost_answer_keep_this_phone_in(phones, regulars):
    page = phones.open(regulars.link)
    tap(page, "Menu", "The club's links", "Make new links")
    lose_next_answer(page, "**/links")
    tap(page, "Make new links")
    expect_alert(page, "cannot be reached")
    tap(page, "Make new links", "Make new links")
    link = page.get_by_role("textbox", name="To keep score")
    expect(link).to_be_visible()
    regulars.key = link.input_value().rpartition(".")[2]
    assert regulars.do()["role"] == "keep"


def test_people_are_listed_by_the_readers_alphabet(phones, regulars):
    regulars.do("/people", {"name": "Ärne"})
    page = phones.open(regulars.link, locale="de-DE")
    show(page, "Leute")
    expect(page.locator(".leaf bdi")).to_have_text(["Anna", "Ärne", "Ben", "Cem", "Dora"])


def test_only_a_club_with_regulars_marks_its_guests(phones, server):
    club = ClubClient(server)
    club.enter("Anna, Zoe", "Zoe")
    page = phones.open(club.link)
    expect(page.locator(".who")).to_have_text(["Anna", "Zoe"])
    club.do("/people", {"name": "Anna"})
    page.reload()
    expect(page.locator(".who")).to_have_text(["Anna", "ZoeGuest"])


def test_each_of_a_nights_tables_can_be_reached(phones, regulars):
    first, second = regulars.table("Anna", "Ben"), regulars.table("Cem", "Dora")
    page = phones.open(regulars.link)
    tap(page, "Tonight's tables")
    expect(page.get_by_role("link", name=f"Table {second.code}")).to_contain_text("Cem, Dora")
    page.get_by_role("link", name=f"Table {first.code}").click()
    expect(page.locator(".seat bdi")).to_have_text(["Anna", "Ben"])


def test_a_replaced_link_no_longer_says_that_it_keeps_score(phones, regulars):
    page, other = phones.open(regulars.link), phones.open(regulars.link)
    for phone in (page, other):
        expect(phone.locator(".blank")).to_be_visible()
        phone.goto("about:blank")
    keys = regulars.do("/links", {})
    page.goto(f"{regulars.server.url}/club")
    expect(page.locator("a.paper")).to_have_text("The AnchorThis link no longer opens the club")

    other.goto(f"{regulars.server.url}/club#{regulars.id}.{keys['look_key']}")
    other.wait_for_function("() => localStorage['dicecup.clubs'].includes('look')")
    tap(other, "Menu")
    other.get_by_role("link", name="Other clubs").click()
    expect(other.locator("a.paper")).to_have_text("The AnchorYou can look")


def test_a_clubs_table_warns_that_a_bots_game_will_not_count(phones, regulars):
    page = phone_of(phones, regulars.table("Anna", "Ben"), "host")
    expect(page.locator(".table-note")).to_have_count(0)
    button(page, "Add a bot").click()
    expect(page.locator(".table-note")).to_have_text("A game with a bot does not count for the club.")


def test_changing_the_rules_warns_that_an_open_table_keeps_the_old_ones(phones, regulars):
    table = regulars.table("Anna", "Ben")
    warning = f"Table {table.code} keeps the rules that it was opened with."
    page = phones.open(regulars.link)
    expect(page.locator(".blank")).to_be_visible()
    expect(front(page)).not_to_contain_text(warning)
    tap(page, "Menu", "The club's rules")
    expect(page.locator("dialog .notice")).to_contain_text(warning)
    show(page, "Classic")
    tap(page, "Save")
    expect(page.locator("main")).to_contain_text(warning)
    assert ok(ask(f"{regulars.server.url}/api/tables/{table.code}"))["settings"]["rules"] == "stammtisch"


def test_a_reload_keeps_the_period_and_the_view_and_export_has_a_period_of_its_own(phones, regulars):
    regulars.enter("Anna, Ben", "Ben", night="2025-05-25")
    regulars.enter("Anna, Ben", "Anna")
    page = phones.open(regulars.link)
    tap(page, "Earlier")
    show(page, "Games")
    expect(page.locator(".verdict")).to_have_text(["Ben lost"])
    page.reload()
    expect(page.locator(".period")).to_have_text("Season 2025")
    expect(page.locator(".verdict")).to_have_text(["Ben lost"])

    tap(page, "Menu", "Export", "Season 2025", "All time")
    with page.expect_download() as download:
        tap(page, "Results: CSV")
    assert download.value.suggested_filename == "The Anchor - Results - All time.csv"
    assert re.findall(rb"202\d", download.value.path().read_bytes().replace(b"\0", b"")) == [b"2025", b"2026"]
    expect(page.locator("main .period")).to_have_text("Season 2025")


def test_a_struck_game_stays_its_guests_when_someone_else_takes_their_name(phones, regulars):
    regulars.enter("Anna, Ben", "Ben")
    game = regulars.enter("Cem, Zoe", "Zoe")
    regulars.do(f"/results/{game['id']}", {"struck": True}, "PATCH")
    page = phones.open(regulars.link)
    tap(page, "Anna", "Rename")
    write(page, "Name", "Zoe")
    expect_order(page, "Zoe", "Ben")
    expect(page.locator("dialog")).to_have_count(0)
    show(page, "Games")
    tap(page, "Zoe (2) lost", "Count it again")
    expect(page.locator(".struck")).to_have_count(0)
    assert regulars.tally() == {"Zoe": (1, 0), "Ben": (1, 1), "Cem": (1, 0), "Zoe (2)": (1, 1)}
