"""One app at the server's address: everyone's phone with a signal, and this phone with none."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from dicecup.app.site.build import site_of, write_site
from dicecup.app.site.packs import Pack
from tests.support.app import IPHONE, ask
from tests.support.browser import assert_accessible
from tests.support.client import TableClient, ok
from tests.support.clubs import ClubClient
from tests.support.one_address import Address, expect_on_this_phone, wait_until_playable
from tests.web.club.taps import (
    FINES,
    close_all,
    debts,
    expect_alert,
    expect_nothing_waits,
    fine,
    pick,
    show,
    tap,
    write,
)
from tests.web.tables import button, main_button, seat, sit_down
from tests.web.test_screens import FIRST_LOAD

pytestmark = pytest.mark.slow


def requests_of(page):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    return asked


def pythons_started(page):
    started = []
    page.on("worker", lambda worker: worker.url.endswith("/worker.js") and started.append(worker))
    return started


def test_with_a_signal_it_is_the_servers_page_and_when_that_dies_one_tap_plays_on(address, phones, tmp_path):
    host = phones.open("about:blank")
    pythons = pythons_started(host)
    host.goto(address.url)
    host.locator(".game-mat", has_text="Schock").click()
    expect(host.get_by_role("switch", name="On this phone alone")).not_to_be_checked()
    host.get_by_role("radio", name="Stammtisch").click()
    button(host, "Open a table").click()
    expect(host.locator("svg.qr")).to_be_visible()
    sit_down(host, "Anna")
    assert host.url.startswith(f"{address.url}/t/")

    guest = phones.open("about:blank", locale="de-DE")
    asked = requests_of(guest)
    guest.goto(host.url)
    sit_down(guest, "Ben")
    guest.wait_for_load_state("networkidle")
    print(weight := guest.evaluate(FIRST_LOAD))
    assert weight < 100_000
    wait_until_playable(host)
    assert ([url for url in asked if "/packs/" in url or "/app/" in url], pythons) == ([], [])

    address.go_silent()
    offer = host.get_by_role("link", name="Next game on this phone")
    expect(offer).to_be_visible()
    host.screenshot(path=tmp_path / "offer.png")
    assert_accessible(host)
    host.reload()
    offer.click()
    expect_on_this_phone(host)
    expect(host.locator(".dice-tray.my-turn")).to_be_visible()
    view = ask(host, f"/api/tables/{host.url.partition('=')[2]}")
    assert (view["game"]["players"], view["settings"]["rules"]) == (["Anna", "Ben"], "stammtisch")
    host.screenshot(path=tmp_path / "phone-table.png")
    assert_accessible(host)
    expect(guest.locator(".app-carry-on a")).to_have_count(0)

    button(host, "Menu").click()
    host.get_by_role("link", name="Home").click()
    expect(host.locator(".app-where")).to_contain_text("No signal")
    host.screenshot(path=tmp_path / "home.png")
    host.get_by_role("link", name="Club tab").click()
    expect(host.locator(".app-where")).to_contain_text("a new club lives on this phone")
    host.go_back()
    host.locator(".game-mat", has_text="Bar Dice").click()
    expect(host.locator(".dialog-foot")).to_contain_text("this table will live on this phone alone")
    host.screenshot(path=tmp_path / "new-table.png")
    button(host, "Play bots").click()
    expect_on_this_phone(host)
    main_button(host).click()
    expect(host.get_by_role("log")).to_contain_text(" throws ")

    address.come_back()
    host.go_back()
    expect(host.locator(".game-mat").first).to_be_visible()
    expect(host.locator(".app-where p")).to_have_count(0)
    host.get_by_label("Table code").fill(guest.url)
    host.keyboard.press("Enter")
    expect(seat(host, "Ben")).to_be_visible()
    expect(host.locator(".app-chip, .connection p")).to_have_count(0)
    assert len(pythons) == 1


def test_a_club_in_a_safari_tab_is_never_the_only_copy_and_one_on_a_phone_moves_in_one_step(address, phones, tmp_path):
    page = phones.open(f"{address.url}/club")
    wait_until_playable(page)
    address.caddy.stop()
    page.reload()
    expect(page.locator(".app-where")).to_contain_text("No signal")
    write(page, "Name a new club", "The Anchor")
    expect(button(page, "This club is only on this phone. Move it to the server")).to_be_visible()
    old, (id, key) = page.url, page.url.partition("#")[2].split(".")
    ask(page, f"/api/clubs/{id}", {"fines": FINES}, key, "PATCH")
    ask(page, f"/api/clubs/{id}/results", {"id": "1", "players": ["Anna", "Ben"], "loser": "Ben"}, key)

    page.add_init_script(IPHONE)
    page.goto(f"{address.url}/club")
    expect(page.locator(".app-where")).to_contain_text("Add dicecup to the home screen first")
    write(page, "Name a new club", "Another")
    expect_alert(page, "Safari would delete this club")
    page.get_by_role("link", name="The Anchor").click()
    expect(page.locator(".board")).to_be_visible()
    page.screenshot(path=tmp_path / "safari.png")
    tap(page, "Safari deletes this club", "Move the club")
    expect_alert(page, "cannot be reached")
    address.caddy.start()
    page.screenshot(path=tmp_path / "move.png")
    assert_accessible(page)
    # Whoever gives up waiting can go on with the club, and must not lose that to a late answer.
    held = []
    page.route("**/import", lambda route: held.append(route), times=1)
    with page.expect_request("**/import"):
        tap(page, "Move the club")
    close_all(page)
    ask(page, f"/api/clubs/{id}/results", {"id": "2", "players": ["Anna", "Ben"], "loser": "Anna"}, key)
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        held[0].continue_()
    tap(page, "Safari deletes this club", "Move the club")
    expect(page.locator("dialog svg.qr")).to_be_visible()
    moved = ClubClient.__new__(ClubClient)
    moved.server, (moved.id, moved.key) = address.server, page.url.partition("#")[2].split(".")
    assert (moved.do()["settings"]["name"], debts(moved)) == ("The Anchor", {"Anna": 300, "Ben": 300})
    link = page.url
    page.goto(old)
    expect(page.locator(".club-list a.row")).to_have_count(1)

    icon = phones.open(address.url, script=f"{IPHONE}; navigator.standalone = true")
    icon.get_by_label("Table code").fill(f"Our club: {link}")
    icon.keyboard.press("Enter")
    expect(icon.locator(".board")).to_contain_text("Ben")
    table = TableClient(address.server, "Joe", "Kim", game="schock")
    ticket = ok(table.post("/tickets", {"seat": 2}, table.key("Kim")))["ticket"]
    icon.get_by_role("link", name="Home").click()
    icon.get_by_label("Table code").fill(f"{address.url}/t/{table.code}#ticket={ticket}")
    icon.keyboard.press("Enter")
    expect(seat(icon, "Kim")).to_contain_text("you", ignore_case=True)


def test_a_new_release_breaks_no_open_game_and_no_waiting_entry(built, parts, phones, tmp_path):
    with Address(tmp_path, shutil.copytree(built, tmp_path / "app")) as address:
        club = ClubClient(address.server, fines=FINES)
        club.enter("Anna, Ben", "Anna")
        table = club.table("Anna", "Ben", dice="tally")
        table.start()
        keeper = phones.open(address.link(club))
        show(keeper, "Kitty")
        wait_until_playable(keeper)
        player = phones.open(f"{address.url}/t/{table.code}", remembers={f"key.{table.code}": table.key("host")})
        expect(player.locator(".tile").first).to_be_visible()

        address.server.stop()
        fine(keeper, "Late", "Ben")
        player.locator("button.tile-name", has_text="Ben").click()
        newer = site_of(parts._replace(packs=[*parts.packs, Pack.of("more", "sheets", {"more.py": b"MORE = 1"})]))
        write_site(tmp_path / "app", newer)
        address.server.start()
        for page in keeper, player:
            expect_nothing_waits(page)
        assert debts(club) == {"Anna": 300, "Ben": 400}

        # Its menu was not fetched yet, and the old release's is gone.
        release = json.loads(keeper.evaluate("fetch('/release.json', {cache: 'no-store'}).then((r) => r.text())"))
        button(player, "Menu").click()
        expect(player.locator(f'script[src*="{release["id"]}/main.js"]')).to_be_attached()
        phones.errors[:] = [error for error in phones.errors if "Refused to apply style" not in error]
        player.locator("button.tile-name", has_text="Anna").click()
        expect_nothing_waits(player)
        tap(keeper, "Result")
        pick(keeper, "Loser", "Anna")
        tap(keeper, "Save")
        expect_alert(keeper, "Written down")
        assert debts(club) == {"Anna": 900, "Ben": 400}
        keeper.goto(address.url)
        expect(keeper.locator(f'#screen[href*="{release["id"]}"]')).to_be_attached()
