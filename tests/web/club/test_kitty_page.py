"""The kitty by taps: prices, fines, payments, a night's absentees, and the picture for the chat."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import INSECURE_HOST
from tests.web.club.taps import (
    FINES,
    close_all,
    debts,
    expect_alert,
    expect_nothing_waits,
    fine,
    front,
    lose_next_answer,
    open_kitty,
    show,
    tap,
    tap_debt,
    write,
)
from tests.web.tables import button, from_menu, phone_of, sit_down

pytestmark = pytest.mark.slow

SHARE_SHEET = """navigator.canShare = () => true;
    navigator.share = async ({ files: [{ name, type }] }) => { window.shared = [name, type]; }"""
NOTE_PAINTED = """window.painted = [];
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (...all) {
        painted.push(all[0]);
        fillText.apply(this, all);
    }"""


@pytest.fixture
def club(regulars):
    """Anna owes 3.50 and Ben 0.50, and Cem and Dora have not come."""
    regulars.do("", {"fines": FINES}, "PATCH")
    regulars.enter("Anna, Ben", "Anna", halves=["Ben", "Anna"])
    return regulars


def test_there_is_no_kitty_until_prices_are_set_as_people_type_them(phones, regulars):
    page = phones.open(regulars.link, locale="de-DE")
    expect(page.get_by_role("radio")).to_have_count(3)
    tap(page, "Menü", "Kasse anlegen")
    typed = {
        "Spiel verloren": "1.000",
        "Hälfte verloren": ",5",
        "Monatsbeitrag je Stammspieler": "5",
        "Strafe 1": "Zu spät",
        "Preis von Strafe 1": "2,- €",
    }
    for label, text in (typed | {"Strafe 2": "Handy", "Preis von Strafe 2": "0.29"}).items():
        page.get_by_label(label, exact=True).fill(text)
    show(page, "Den Schnitt")
    tap(page, "Speichern")
    game = page.get_by_label("Spiel verloren")
    expect(game).to_have_js_property(
        "validationMessage", "„1.000“ lässt sich nicht buchen. Schreib einen Betrag wie 2,50."
    )
    assert regulars.do()["settings"]["fines"] is None
    game.fill("3")
    tap(page, "Speichern")
    expect(page.locator(".fine")).to_have_text(["Zu spät 2,00 €", "Handy 0,29 €", "Andere Strafe"])
    prices = {"currency": "EUR", "game": 300, "half": 50, "absent": "average", "dues": 500}
    assert regulars.do()["settings"]["fines"] == prices | {"list": {"Zu spät": 200, "Handy": 29}}

    tap(page, "Menü", "Preise der Kasse")
    page.get_by_label("Strafe 1", exact=True).fill("")
    tap(page, "Speichern")
    expect(page.locator(".fine")).to_have_count(2)
    assert regulars.do()["settings"]["fines"] == prices | {"list": {"Handy": 29}}
    tap(page, "Menü", "Preise der Kasse", "Preise abschaffen", "Preise abschaffen")
    expect(page.locator(".fine")).to_have_text(["Andere Strafe"])
    expect(page.locator(".totals")).to_have_text("Noch offen: 20,00 €")


def test_a_price_is_kept_in_its_currencys_smallest_unit(phones, regulars):
    regulars.do("", {"fines": {"currency": "EUR"}}, "PATCH")
    page = phones.open(regulars.link)
    for currency, smallest in ("JPY", 500), ("HUF", 50_000), ("KWD", 500_000):
        tap(page, "Menu", "The kitty's prices")
        page.get_by_label("Currency").select_option(currency)
        write(page, "Lost game", "500")
        expect(page.locator("dialog")).to_have_count(0)
        assert regulars.do()["settings"]["fines"]["game"] == smallest


def test_another_currency_for_sums_that_stand_is_asked_about(phones, club):
    page = open_kitty(phones, club.link)
    tap(page, "Menu", "The kitty's prices")
    page.get_by_label("Currency").select_option("USD")
    tap(page, "Save", "Relabel")
    expect(page.locator(".debt").first).to_have_text("Anna$3.50")


def test_a_fine_takes_two_taps_counts_once_and_can_be_taken_back(phones, club):
    page = open_kitty(phones, club.link)
    tap(page, "Late")
    button(page, "Cem").click()
    expect_alert(page, "Booked for Cem: Late, €1.00.")
    assert debts(club) == {"Anna": 350, "Ben": 50, "Cem": 100}
    close_all(page)

    lose_next_answer(page, "**/bookings")
    fine(page, "Die off the table", "Dora")
    fine(page, "Die off the table", "Dora")
    expect(page.locator(".debt", has_text="Dora")).to_contain_text("€1.00")

    tap(page, "Take back: Cem: Late", "Take back")
    expect(page.locator(".book-line.struck")).to_contain_text("Cem: Late")
    tap(page, "Another fine")
    page.get_by_label("What for?").fill("<b>Beer spilt")
    write(page, "Amount", "2.2")
    tap(page, "Ben")
    expect(page.locator(".book-line").first).to_contain_text("Ben: <b>Beer spilt")
    assert debts(club) == {"Anna": 350, "Ben": 270, "Dora": 100}


def test_typed_prices_are_dropped_only_after_a_question(phones, club):
    page = open_kitty(phones, club.link)
    tap(page, "Menu", "The kitty's prices", "Close")
    expect(page.locator("dialog")).to_have_count(0)
    tap(page, "Menu", "The kitty's prices")
    page.get_by_label("Lost game").fill("7")
    for dismiss in lambda: tap(page, "Close"), lambda: page.keyboard.press("Escape"), lambda: page.mouse.click(5, 5):
        dismiss()
        tap(page, "Cancel")
        expect(page.locator("dialog")).to_have_count(1)
        expect(page.get_by_label("Lost game")).to_have_value("7")
    for _ in range(6):
        page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(1)
    expect(page.get_by_label("Lost game")).to_have_value("7")
    tap(page, "Close", "Discard")
    expect(page.locator("dialog")).to_have_count(0)
    assert club.do()["settings"]["fines"]["game"] == FINES["game"]

    tap(page, "Menu", "The kitty's prices")
    club.do("", {"fines": {"half": 70}}, "PATCH")
    tap(page, "Save", "See theirs")
    expect(page.get_by_label("Lost half")).to_have_value("0.70")
    club.do("", {"fines": {"half": 80}}, "PATCH")
    tap(page, "Save", "Save mine")
    expect(page.locator("dialog")).to_have_count(0)
    assert club.do()["settings"]["fines"]["half"] == 70


def test_everyone_sees_what_they_owe_and_why_and_only_a_scorekeeper_books(phones, club):
    page = open_kitty(phones, club.link.replace(club.key, club.look_key))
    expect(page.locator(".debt")).to_have_text(["Anna€3.50", "Ben€0.50", "Cemsquare", "Dorasquare"])
    expect(page.locator(".fine")).to_have_count(0)
    tap_debt(page, "Anna")
    expect(front(page).locator(".verdict")).to_have_text("Owes €3.50")
    expect(front(page).locator(".book-line")).to_have_count(2)
    expect(front(page).locator(".book-line", has_text="Lost half")).to_contain_text("Jun 1, 2026€0.50")
    expect(front(page).get_by_role("button")).to_have_count(1)


def test_a_payment_whose_answer_is_lost_is_booked_once(phones, club):
    page = open_kitty(phones, club.link)
    tap_debt(page, "Ben")
    tap(page, "Book as paid")
    expect_alert(page, "Booked: Ben paid €0.50.")

    tap_debt(page, "Anna")
    lose_next_answer(page, "**/bookings")
    write(page, "Amount", "2")
    expect(page.locator("dialog")).to_have_count(0)
    expect_nothing_waits(page)
    tap_debt(page, "Anna")
    assert debts(club) == {"Anna": 150}
    tap(page, "Take back: Anna: Payment", "Take back")
    expect(page.locator("dialog .verdict")).to_have_text("Owes €3.50")
    write(page, "Amount", "5")
    expect(page.locator(".debt", has_text="Anna")).to_have_text("Anna€1.50 ahead")
    expect(page.locator(".box-row")).to_have_text("In the box€5.50")


def test_closing_a_night_charges_those_who_are_not_excused(phones, club):
    page = open_kitty(phones, club.link)
    tap(page, "Not closed yet · 2 missing")
    page.get_by_role("switch", name="Excuse Cem").click()
    expect(page.get_by_role("switch", name="Excuse Cem")).to_be_checked()
    button(page, "Close the night").click()
    expect(page.get_by_role("switch", name="Excuse Dora")).to_contain_text("Charged €5.00")
    assert debts(club) == {"Anna": 350, "Ben": 50, "Dora": 500}
    tap(page, "Reopen")
    expect(button(page, "Close the night")).to_be_visible()
    assert debts(club) == {"Anna": 350, "Ben": 50}


def test_at_the_table_the_host_fines_anyone_and_the_others_themselves(phones, club):
    table = club.table("Anna", "Ben")
    guest = phone_of(phones, table, None)
    sit_down(guest, "Zoe")
    from_menu(guest, "Fines")
    tap(guest, "Late")
    expect(guest.locator(".payers button")).to_have_text(["Zoe"])
    tap(guest, "Zoe")
    expect_alert(guest, "Booked for Zoe")
    expect(guest.get_by_role("button", name="Take back")).to_have_count(0)

    host = phone_of(phones, table, "host")
    from_menu(host, "Fines")
    lose_next_answer(host, "**/fines")
    tap(host, "Die off the table", "Ben")
    expect(host.locator(".book-line")).to_have_count(2)
    assert debts(club) == {"Anna": 350, "Ben": 100, "Zoe": 100}
    expect(host.locator("dialog")).to_have_count(1)
    tap(host, "Take back: Zoe", "Take back")
    expect(host.locator("dialog")).to_have_count(1)
    tap(host, "Late")
    show(host, "All but…")
    tap(host, "Anna", "Book 2 × €1.00")
    expect(guest.locator(".book-line").first).to_contain_text("Ben, Zoe: Late")
    expect(guest.locator(".book-line.struck")).to_contain_text("Zoe: Late")
    assert debts(club) == {"Anna": 350, "Ben": 200, "Zoe": 100}


def test_a_table_offers_no_fines_while_its_club_has_none(phones, regulars):
    page = phone_of(phones, regulars.table("Anna", "Ben"), "host")
    with page.expect_response("**/fines"):
        tap(page, "Menu")
    expect(button(page, "People")).to_be_visible()
    expect(button(page, "Fines")).to_have_count(0)


def test_the_picture_has_no_debts_unless_asked_and_is_downloaded_on_plain_http(phones, club):
    page = phones.open(club.link.replace("127.0.0.1", INSECURE_HOST), script=NOTE_PAINTED)
    tap(page, "Share as a picture")
    with page.expect_download() as download:
        tap(page, "Share")
    assert download.value.suggested_filename == "The Anchor - Season 2026.png"
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    painted = page.evaluate("painted")
    assert {"The Anchor", "Season 2026", "Anna", "lost 1 of 1 · 1 half"} <= {*painted}
    assert not any("€" in text for text in painted)
    page.get_by_role("switch", name="Show who owes what").click()
    expect(page.get_by_role("img", name="Who owes what: Anna €3.50, Ben €0.50")).to_be_visible()
    assert "€3.50" in page.evaluate("painted")


def test_a_nights_picture_goes_to_the_share_sheet_under_its_date(phones, club):
    page = phones.open(club.link, script=SHARE_SHEET)
    show(page, "Games")
    tap(page, "Share as a picture", "Share")
    page.wait_for_function("() => window.shared")
    assert page.evaluate("shared") == ["The Anchor - Mon, Jun 1, 2026.png", "image/png"]
