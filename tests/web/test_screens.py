"""What holds for every screen: accessibility, the words, and the weight of the first load."""

import json
import re
from itertools import cycle
from pathlib import Path

import pytest
from playwright.sync_api import expect

import dicecup
from dicecup.errors import DicecupError
from dicecup.games.catalogue import RULEBOOKS
from dicecup.words import LANGUAGES, explain, hand_name, say
from tests.support.browser import assert_accessible
from tests.support.client import TableClient, ask
from tests.web.night import night
from tests.web.tables import button, phone_of, play_until, table_of, turn_of, wait_for
from tests.web.tour import STOPS

WEB = Path(dicecup.__file__).parent / "web"
LONGER_WORDS = "de-DE"
FIRST_LOAD = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
    .reduce((bytes, file) => bytes + file.encodedBodySize, 0)"""


@pytest.mark.slow
@pytest.mark.parametrize("stop", STOPS)
@pytest.mark.timeout(900)
def test_every_screen_is_reached_and_accessible(start_server, phones, stop):
    # The others show bots and timers that wait. A whole night would spend minutes on that.
    for name, page in stop(start_server(pace=0.0 if stop is night else 1.0), phones):
        print(name)
        assert_accessible(page)


def assert_light(page, last):
    expect(page.locator(last).first).to_be_visible()
    page.wait_for_load_state("networkidle")
    print(last, weight := page.evaluate(FIRST_LOAD))
    assert 20_000 < weight < 100_000


def test_the_first_load_is_under_100_kb(server, phones):
    assert_light(phones.open(server.url, locale=LONGER_WORDS), ".game-mat")
    table = TableClient(server, "Joe", "Kim", game="schock")
    assert_light(phone_of(phones, table, "Joe", locale=LONGER_WORDS), "svg.qr")


@pytest.mark.slow
def test_the_first_load_of_a_latecomer_is_under_100_kb(server, phones):
    def latecomer(table):
        return phone_of(phones, table, None, locale=LONGER_WORDS)

    table = TableClient(server, "Joe", "Kim", game="schock")
    play_until(table, turn_of("Joe", 1, lambda game: game["round"] > 1))
    assert_light(latecomer(table), ".thrown")
    table.play_out()
    assert_light(latecomer(table), ".bill")
    for dice, last in ("real", ".plate"), ("tally", ".tile"):
        table = TableClient(server, "Joe", "Kim", game="schock", dice=dice)
        table.start()
        assert_light(latecomer(table), last)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "language"), [*zip(RULEBOOKS, cycle(LANGUAGES))])
def test_the_third_tap_throws_dice_and_no_kitty_or_tournament_is_in_the_way(server, phones, game, language):
    page = phones.open(server.url, locale=language)
    for label in f"game.{game}.name", "page.setup.bots", "page.play.roll":
        target = page.get_by_role("button", name=re.compile(f"^{say(label, language)}")).last
        expect(target).to_be_in_viewport(ratio=1)
        offered = " ".join(page.locator("a:not(.home-links a), button, label, h1, h2, h3").all_text_contents())
        assert not re.search("kitty|kasse|tournament|turnier", offered, re.IGNORECASE)
        target.tap()
    wait_for(table_of(server, page), lambda view: view["game"].get("last"))


@pytest.mark.slow
def test_the_language_can_be_switched_and_stays(server, phones):
    page = phones.open(server.url, locale="de-AT")
    expect(button(page, "Mitspielen")).to_be_visible()
    page.get_by_label("English").click()
    expect(button(page, "Join")).to_be_visible()
    page.goto(f"{server.url}/t/ZZZZZZ")
    expect(page.get_by_role("heading")).to_have_text(say("error.no-such-table", code="ZZZZZZ"))


def test_the_page_fills_in_words_as_the_library_does(server, phones):
    page = phones.open(server.url, locale="de-DE")
    expect(page.locator(".game-mat").first).to_be_visible()
    words = "(await import('/static/base/words.js'))"
    for hand in [None, "43", "five-aces", "schock-aus", "schock-5", "street-234", "jule"]:
        assert page.evaluate(f"async (hand) => {words}.handName(hand)", hand) == hand_name(hand, "de")
    for facts in [{"players": ["{count}"], "count": 1}, {"players": ["Jo", "$&"], "count": 2}]:
        said = page.evaluate(f"async (facts) => {words}.say('reason.safe', facts)", facts)
        assert said == say("reason.safe", "de", **facts)
    assert said == "Jo und $& sind raus."
    error = {"code": "impossible-call", "facts": {"hand": "bock-4", "count": 2, "line": 7}}
    expected = explain(DicecupError(error["code"], **error["facts"]), "de")
    assert page.evaluate(f"async (error) => {words}.explain(error)", error) == expected
    assert page.evaluate(f"async () => {words}.say('page.play.opens', {{name: 'שרה'}})") == "\u2068שרה\u2069 legt vor."


def test_the_manifest_has_its_icons(server):
    manifest = json.loads((WEB / "manifest.webmanifest").read_text("utf-8"))
    for icon in manifest["icons"]:
        picture = ask(f"{server.url}/static/{icon['src']}").body
        assert f"{int.from_bytes(picture[16:20])}x{int.from_bytes(picture[20:24])}" == icon["sizes"]


def test_every_file_of_the_page_is_served(server):
    files = [path.relative_to(WEB).as_posix() for path in WEB.rglob("*.*") if path.suffix != ".ts"]
    assert [name for name in files if ask(f"{server.url}/static/{name}").status != 200] == []
