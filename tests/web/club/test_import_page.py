import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALL, assert_accessible
from tests.support.server import server, start_server  # noqa: F401
from tests.web.club.taps import front, regulars, show, tap, upload  # noqa: F401

MARCH = "Datum;Anna;Benn;Ecke\n05.03.2026;2;0;links\n06.03.2026;1;4 ?;links\n12.03.2026;0;1;rechts\n"


def figures(page):
    return page.locator(".afterwards tbody tr")


@pytest.mark.slow
def test_all_doubts_are_on_one_screen_and_next_months_sheet_asks_nothing(phones, regulars):  # noqa: F811
    page = phones.open(regulars.link, SMALL, locale="de-DE")
    tap(page, "Menü", "Alte Liste importieren")
    upload(page, MARCH.encode())
    expect(page.locator(".doubt")).to_contain_text(["„Benn“ sieht aus", "„Ecke“", "Da stehen Zahlen"])
    expect(page.locator(".excerpt th.in-doubt")).to_have_text(["Benn", "Ecke"])
    assert_accessible(page)
    show(page, "Eine Person")
    page.locator(".excerpt").get_by_role("combobox", name="Was ist „Ecke“?").select_option("unused")
    show(page, "verlorene Spiele")
    expect(page.locator(".doubt")).to_contain_text(["Zeile 3: „4 ?“ unter „Benn“"])
    expect(page.locator(".excerpt td.in-doubt")).to_have_text("4 ?")
    expect(figures(page)).to_have_text(["Anna32", "Benn31"])
    tap(page, "Auslassen")
    expect(page.locator(".excerpt .skipped")).to_contain_text("4 ?")
    page.locator("summary", has_text="Neue Namen").click()
    page.locator("[data-key=people] select").select_option("Ben")
    expect(figures(page)).to_have_text(["Anna32", "Ben31"])
    assert regulars.tally() == {}
    tap(page, "3 Spiele importieren")
    expect(page.locator("dialog")).to_have_count(0)

    tap(page, "Menü", "Alte Liste importieren")
    upload(page, (MARCH + "02.04.2026;0;1;links").encode())
    tap(page, "1 Spiel importieren")
    expect(page.locator("dialog")).to_have_count(0)
    assert regulars.tally() == {"Anna": (4, 2), "Ben": (4, 2)}


@pytest.mark.slow
def test_letters_a_date_and_a_unit_are_chosen_and_a_mended_sheet_replaces_the_first(phones, regulars):  # noqa: F811
    page = phones.open(regulars.link, SMALL)
    fines = "Name,Fine in cents,Reason\nAnna,50,late\nBarış,120,phone\n"
    tap(page, "Menu", "Import a spreadsheet")
    upload(page, fines.encode("cp1254"))
    show(page, "Barış")
    show(page, "cents")
    front(page).locator(".doubt").get_by_label("Night").fill("2026-03-05")
    expect(figures(page)).to_have_text(["Anna0.50", "Barış1.20"])
    tap(page, "Import")
    expect(page.locator("dialog")).to_have_count(0)

    tap(page, "Menu", "Import a spreadsheet")
    upload(page, fines.replace("50", "20").encode("cp1254"))
    front(page).locator(".doubt").get_by_label("Night").fill("2026-03-05")
    show(page, "replace it")
    expect(figures(page)).to_have_text(["Anna0.20", "Barış1.20"])
    tap(page, "Import")
    expect(page.locator("dialog")).to_have_count(0)
    assert [person["owes"] for person in regulars.do("/kitty")["people"] if person["owes"]] == [120, 20]
    tap(page, "Menu", "Imports and merges")
    expect(front(page)).to_contain_text("Replaced by a later import")
