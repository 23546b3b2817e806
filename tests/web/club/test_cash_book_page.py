"""The kitty as a cash book, by taps: the box, shared fines, dates, dues, and the statement for the annual meeting."""

from datetime import date

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.web.club.taps import (
    FINES,
    close_all,
    debts,
    expect_alert,
    front,
    open_kitty,
    show,
    tap,
    write,
)

DAY = 86_400


@pytest.fixture
def club(regulars):
    """Nobody pays for a game."""
    regulars.do("", {"fines": FINES | {"game": 0, "half": 0}}, "PATCH")
    return regulars


def expect_objection(page, label, text):
    expect(front(page).get_by_label(label)).to_have_js_property("validationMessage", text)


@pytest.mark.slow
def test_an_expense_is_dated_counts_once_and_is_taken_back_and_each_slip_is_named(phones, club):
    club.do("/bookings", {"id": "gift", "kind": "income", "cents": 5000, "reason": "Gift"})
    page = open_kitty(phones, club.link)
    tap(page, "In the box €50.00", "Expense", "Book the expense")
    expect_objection(page, "What for?", "Say what it is for.")
    page.get_by_label("What for?").fill("New cups")
    write(page, "Amount", "12,5O")
    expect_objection(page, "Amount", "“12,5O” cannot be booked. Write an amount such as 2.50.")
    for typed, objection in (
        ("", "This date is not whole, or there is no such day."),
        ("2062-05-30", "May 30, 2062 is still to come."),
    ):
        page.get_by_label("Date").fill(typed)
        write(page, "Amount", "12,50")
        expect_objection(page, "Date", objection)
    page.get_by_label("Date").fill("2026-05-30")
    tap(page, "Book the expense")
    expect_alert(page, "Out of the box: New cups, €12.50. It is dated May 30, 2026.")
    expect(front(page).locator(".book-line")).to_have_text(["GiftJun 1, 2026€50.00", "New cupsMay 30, 2026−€12.50"])
    expect(page.locator(".box-row")).to_have_text("In the box€37.50")
    assert_accessible(page)
    tap(page, "Take back: Expense: New cups", "Take back")
    expect(page.locator(".box-row")).to_have_text("In the box€50.00")


@pytest.mark.slow
def test_everyone_but_the_thrower_is_fined_in_four_taps_and_let_off_as_one(phones, club):
    club.enter("Anna, Dora", "Anna", night="2026-05-25")
    club.enter("Anna, Ben, Zoe", "Ben")
    club.table("Anna", "Cem")
    page = open_kitty(phones, club.link)
    tap(page, "Late")
    show(page, "All but…")
    tap(page, "Anna", "Book 3 × €1.00")
    expect_alert(page, "Booked for Ben, Zoe, Cem: Late, €1.00 each.")
    assert debts(club) == {"Ben": 100, "Cem": 100, "Zoe": 100}
    tap(page, "Take back: Zoe")
    expect(front(page)).to_contain_text("This is one fine for 3 people")
    tap(page, "Take back")
    expect(page.locator(".book-line.struck")).to_have_count(3)

    page.locator(".fine", has_text="Late").click()
    show(page, "All but…")
    page.get_by_label("Date").fill("2026-05-25")
    expect(page.locator(".payers [aria-pressed=true]")).to_have_text(["Anna", "Dora"])
    assert_accessible(page)
    tap(page, "Book 2 × €1.00")
    expect_alert(page, "It is dated May 25, 2026.")
    assert debts(club) == {"Anna": 100, "Dora": 100}
    assert club.do("/kitty?to=2026-05-25")["charged"] == 200


@pytest.mark.slow
def test_dues_follow_the_days_of_joining_and_leaving_and_a_month_can_be_let_off(phones, club):
    club.do("", {"fines": {"dues": 500}}, "PATCH")
    club.server.skip(100 * DAY)
    page = phones.open(club.link)
    show(page, "People")
    tap(page, "Anna", "Regular since")
    write(page, "Date", "2026-08-10")
    tap(page, "What Anna owes €10.00", "Take back: Anna: Dues", "Take back")
    expect(front(page).locator(".struck")).to_contain_text("DuesAugust 2026 · taken back€5.00")
    assert debts(club)["Anna"] == 500
    tap(page, "Count it again", "Count it again")
    expect(page.locator("dialog .verdict")).to_have_text("Owes €10.00")
    close_all(page)
    tap(page, "Ben")
    page.get_by_role("switch", name="A regular").click()
    tap(page, "Left on")
    write(page, "Date", "2026-06-20")
    expect(page.get_by_role("button", name="Left on Jun 20, 2026")).to_be_visible()
    assert debts(club) == {"Anna": 1000, "Ben": 500, "Cem": 2000, "Dora": 2000}


@pytest.mark.slow
def test_an_absence_is_taken_back_in_sight_and_a_closed_night_with_no_game_is_reopened(phones, club):
    game = club.enter("Anna, Ben", "Anna", night="2026-05-25")
    club.do("/nights/2026-05-25/close", {})
    page = open_kitty(phones, club.link)
    tap(page, "Take back: Cem: Absent", "Take back")
    expect(page.locator(".book-line.struck")).to_contain_text("Cem: Absent")
    assert debts(club) == {"Dora": 500}
    club.do(f"/results/{game['id']}", {"night": "2026-05-26"}, "PATCH")
    page.reload()
    tap(page, "Not closed yet", "Earlier", "Reopen")
    expect(page.get_by_role("button", name="Close the night")).to_be_disabled()
    assert not club.do("/nights/2026-05-25")["closed"]


@pytest.mark.slow
def test_the_years_statement_adds_up_and_is_printed_alone_and_without_the_clubs_key(phones, club):
    bookings = [
        (date(2025, 3, 1), "income", 10_000, {"reason": "To begin with"}),
        (date(2025, 4, 1), "fine", 700, {"name": "Anna"}),
        (date(2026, 1, 1), "payment", 500, {"name": "Anna"}),
        (date(2026, 2, 1), "fine", 100, {"names": ["Anna", "Ben"]}),
        (date(2026, 3, 1), "payment", 300, {"name": "Ben"}),
        (date(2026, 4, 1), "expense", 2500, {"reason": "Cups"}),
        (date(2026, 5, 1), "income", 1000, {"reason": "Gift"}),
        (date(2026, 5, 2), "expense", 9900, {"reason": "A slip"}),
    ]
    for night, kind, cents, more in bookings:
        last = club.do("/bookings", {"id": str(night), "night": str(night), "kind": kind, "cents": cents, **more})
    club.do(f"/bookings/{last['id']}", {"struck": True}, "PATCH")
    link = club.link.replace(club.key, club.look_key)
    page = open_kitty(phones, link)
    tap(page, "In the box", "The year's statement")
    expect(front(page).locator("table")).to_have_count(5)
    assert_accessible(page)
    page.emulate_media(media="print")
    expect(page.locator("main:visible, dialog:visible")).to_have_count(0)
    assert page.locator("tbody tr:visible").all_inner_texts() == [
        "In the box at the start\t€100.00",
        "Payments\t€8.00",
        "Other income\t€10.00",
        "Expenses\t-€25.00",
        "In the box at the end\t€93.00",
        "May 1, 2026 · Gift\t€10.00",
        "Total\t€10.00",
        "Apr 1, 2026 · Cups\t€25.00",
        "Total\t€25.00",
        "Fine\t€2.00",
        "Total\t€2.00",
        "Anna\t€7.00\t€1.00\t€5.00\t€3.00",
        "Ben\t€0.00\t€1.00\t€3.00\t-€2.00",
        "Cem\t€0.00\t€0.00\t€0.00\t€0.00",
        "Dora\t€0.00\t€0.00\t€0.00\t€0.00",
        "Total\t€7.00\t€2.00\t€8.00\t€1.00",
    ]
    assert club.look_key not in page.url
    page.emulate_media(media="screen")
    tap(page, "Earlier")
    expect(page.locator(".printout")).to_contain_text("Season 2025 · as of Dec 31, 2025")
    close_all(page)
    expect(page).to_have_url(link)
