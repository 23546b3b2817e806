import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.client import TableClient
from tests.web.panels.opening import cells, close, open_from_tab, open_tab, phone_on_plain_http
from tests.web.tables import button, phone_of


def short_games(server, *names, **settings):
    return TableClient(server, *names, dice="real", house={"final": 1}, **settings)


def lose(table, loser):
    table.start(first=loser)
    table.call("25 in 1", "56 in 1")


def tick(tab, number):
    return tab.get_by_role("checkbox", name=f"Bought: game {number}")


@pytest.mark.slow
def test_the_tab_counts_takes_ticks_and_follows_the_table(server, phones):
    table = short_games(server, "Joe", "Kim")
    page = phone_of(phones, table, "Joe")
    tab = open_tab(page)
    expect(tab).to_contain_text("No game has ended yet")

    for loser in ("Kim", "Joe", "Kim"):
        lose(table, loser)
    expect(tab).to_contain_text("3 rounds are still owed.")
    assert cells(tab) == [["Kim", "3", "2", "2"], ["Joe (you)", "3", "1", "1"]]
    expect(tab.locator(".tab-game p")).to_have_text([f"{name} buys a round for 2" for name in ("Kim", "Joe", "Kim")])

    tick(tab, 2).press("Space")
    expect(tab).to_contain_text("2 rounds are still owed.")
    expect(tick(tab, 2)).to_be_checked()
    expect(tick(tab, 2)).to_be_focused()
    assert [game["bought"] for game in table.get("/tab")["games"]] == [False, True, False]
    assert_accessible(page)

    table.do("undo")
    expect(tab.locator(".tab-game")).to_have_count(2)
    table.do("not-bought", "Kim", number=2)
    expect(tick(tab, 2)).not_to_be_checked()
    table.do("abandon")
    expect(tab.locator(".tab-game").first).to_contain_text("Abandoned")
    expect(tab.get_by_role("checkbox")).to_have_count(2)
    assert cells(tab) == [["Joe (you)", "2", "1", "1"], ["Kim", "2", "1", "1"]]


@pytest.mark.slow
def test_a_game_opens_its_record_and_its_review(server, phones):
    table = short_games(server, "שרה", "<b>Kim</b>", stake="Abwasch")
    lose(table, "שרה")
    lose(table, "<b>Kim</b>")
    page = phone_on_plain_http(phones, table, "שרה", locale="de-DE")
    tab = open_tab(page)
    expect(tab.locator(".tab-game").first).to_contain_text("<b>Kim</b> schuldet: Abwasch")

    record = open_from_tab(page, "record", 1)
    assert record.locator("pre").text_content() == table.get("/games/1/record")
    expect(record.locator("pre bdi")).to_have_text(["שרה"] * 3)
    with page.expect_download() as saved:
        record.get_by_role("button", name="Als Datei speichern").click()
    assert saved.value.suggested_filename == f"dicecup-{table.code}-1.txt"
    assert saved.value.path().read_text("utf-8") == table.get("/games/1/record")
    close(page)

    expect(open_from_tab(page, "review", 1)).to_contain_text("Spiel 1 · Bar Dice")


@pytest.mark.slow
def test_a_watcher_reads_a_long_night_but_cannot_tick(server, phones):
    table = short_games(server, "Joe", "Kim")
    for _ in range(12):
        lose(table, "Joe")
    tab = open_tab(phone_of(phones, table, None))
    assert cells(tab)[0] == ["Joe", "12", "12", "12"]
    expect(tick(tab, 12)).to_be_disabled()
    expect(tab.locator(".tab-game")).to_have_count(10)
    button(tab, "Show more (2)").press("Enter")
    expect(tab.locator(".tab-game")).to_have_count(12)
    expect(tab.locator(".tab-games")).to_be_focused()


@pytest.mark.slow
def test_throws_fetch_nothing_and_a_failed_fetch_is_said_and_made_good(server, phones):
    table = short_games(server, "Joe", "Kim")
    table.start(first="Joe")
    page = phone_of(phones, table, "Joe")
    tab = open_tab(page)
    fetches = []

    def fail_once(route):
        fetches.append(table.get()["over"])
        route.abort() if len(fetches) == 1 else route.fallback()

    page.route("**/tab", fail_once)
    table.call("25 in 1")
    expect(page.locator("main")).to_contain_text("25 in one")
    table.call("56 in 1")
    expect(tab).to_contain_text("This may be out of date")
    expect(tab).to_contain_text("One round is still owed.")
    expect(tab).not_to_contain_text("out of date")
    assert fetches == [True, True]


@pytest.mark.slow
def test_a_refused_tick_says_why_and_goes_back(server, phones):
    table = short_games(server, "Joe", "Kim")
    lose(table, "Joe")
    page = phone_of(phones, table, "Joe")
    tab = open_tab(page)
    page.route("**/tab", lambda route: route.abort())
    table.do("undo")
    tick(tab, 1).click()
    expect(tab.get_by_role("alert")).to_be_visible()
    expect(tick(tab, 1)).not_to_be_checked()


@pytest.mark.slow
def test_the_host_takes_an_earlier_loss_off_the_tab_and_puts_it_back(server, phones):
    table = short_games(server, "Joe", "Kim")
    lose(table, "Joe")
    lose(table, "Kim")
    page, guest = phone_of(phones, table, "host"), phone_of(phones, table, "Joe")
    tab, guests_tab = open_tab(page), open_tab(guest)
    expect(guests_tab.locator(".tab-game")).to_have_count(2)
    expect(guests_tab.get_by_role("button", name="Take off")).to_have_count(0)
    for number in (1, 2):
        button(page, f"Take off the tab: game {number}").click()
        button(page, "Take off the tab").click()
    expect(guests_tab.locator(".tab-game p")).to_have_text(["Kim lost Does not count", "Joe lost Does not count"])
    expect(guests_tab).to_contain_text("Nobody owes anything.")
    expect(guest.locator(".stamp")).to_have_text("Struck")
    assert_accessible(page)

    button(tab, "Put back on the tab: game 1").click()
    expect(guests_tab).to_contain_text("One round is still owed.")
    assert cells(guests_tab) == [["Joe (you)", "1", "1", "1"], ["Kim", "1", "0", "0"]]


@pytest.mark.slow
def test_a_tick_made_offline_says_so_and_outlasts_the_page(server, phones):
    table = short_games(server, "Joe", "Kim")
    lose(table, "Joe")
    page = phone_of(phones, table, "Joe")
    tab = open_tab(page)
    expect(tick(tab, 1)).to_be_visible()
    server.stop()
    tick(tab, 1).click()
    expect(tab).to_contain_text("Not saved yet")
    expect(tab.locator(".tab-game p")).to_have_text("Joe buys a round for 2")
    expect(tick(tab, 1)).to_have_attribute("aria-checked", "mixed")

    page.goto("about:blank")
    server.start()
    assert not table.get("/tab")["games"][0]["bought"]
    page.goto(f"{server.url}/t/{table.code}")
    expect(page.locator(".stamp")).to_have_text("Bought")
    expect(tick(open_tab(page), 1)).to_be_checked()
