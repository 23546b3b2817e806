import hashlib
import random
import re
import shlex
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.browser import INSECURE_HOST, assert_accessible
from tests.support.client import TableClient
from tests.web.panels.opening import close, open_fair_dice, phone_on_plain_http
from tests.web.tables import phone_of

_HAS_SHAKEN = """(name) => new Promise((resolve) => setInterval(() =>
    JSON.parse(localStorage.getItem(name) ?? "[]").at(-1)?.shaken && resolve(), 20))"""


def short_games(server):
    return TableClient(server, "Joe", "Kim", house={"final": 1})


def play_once_shaken(page, table):
    page.evaluate(_HAS_SHAKEN, f"dicecup.commitments.{table.code}")
    table.start()
    table.play_out()


def game(panel, number):
    return panel.locator("details", has_text=re.compile(rf"^(Game|Spiel) {number}\b"))


def findings(row):
    return row.locator(".fair-findings li").evaluate_all("(items) => items.map((item) => item.dataset.state)")


def forged(key):
    """Answers as a server would whose record has another value for this key."""

    def answer(route):
        honest = route.fetch(url=route.request.url.replace(INSECURE_HOST, "127.0.0.1")).text()
        record = re.sub(rf"(?m)^{key} = .*", f"{key} = {'ab' * 32}", honest)
        route.fulfill(body=record, content_type="text/plain")

    return answer


@pytest.mark.slow
def test_the_faces_and_checks_follow_the_table(server, phones):
    table = short_games(server)
    table.start()
    table.play_out()
    page = phone_of(phones, table, "Joe")
    panel = open_fair_dice(page)
    expect(game(panel, 1)).to_contain_text("This phone was not here to see the seal.")
    assert findings(game(panel, 1)) == ["partly", "partly", "passed"]
    commitment = table.get()["commitment"]
    expect(game(panel, 2).locator("code")).to_have_text(commitment)

    play_once_shaken(page, table)
    expect(game(panel, 2).locator("summary")).to_contain_text("Seal and randomness check out")
    assert findings(game(panel, 2)) == ["passed"] * 3
    faces = table.get("/faces")
    expect(panel.locator(".fair-face b")).to_have_text([str(count) for count in faces["counts"]])
    expect(panel).to_contain_text(f"{sum(faces['counts'])} dice: {faces['least']} to {faces['most']}")
    game(panel, 2).locator("summary").press("Enter")
    expect(game(panel, 2).locator(".fair-digest code")).to_have_text(commitment, use_inner_text=False)
    expect(panel).to_contain_text("can foresee the dice")
    assert_accessible(page)


@pytest.mark.slow
def test_a_forged_record_and_lopsided_faces_are_shown_up(server, phones):
    table = short_games(server)
    page = phone_on_plain_http(phones, table, "Joe")
    play_once_shaken(page, table)
    expect(page.get_by_role("button", name="Next game")).to_be_visible()
    lopsided = {"counts": [2, 20, 20, 20, 20, 38], "least": 8, "most": 34}
    page.route("**/faces", lambda route: route.fulfill(json=lopsided))
    forgeries = {
        "commitment": ["failed", "passed", "failed"],
        "randomness": ["passed", "failed", "passed"],
        "seed": ["passed", "passed", "failed"],
    }
    for key, expected in forgeries.items():
        page.route("**/record", forged(key), times=1)
        panel = open_fair_dice(page)
        expect(panel.get_by_role("alert")).to_contain_text("One game fails the check.")
        expect(game(panel, 1).locator(".fair-findings")).to_be_visible()
        assert findings(game(panel, 1)) == expected
        expect(panel).to_contain_text("The faces 1, 6 are outside the range of fair dice.")
        expect(panel.get_by_role("img", name="Face 6: 38, above the range")).to_be_visible()
        close(page)


@pytest.mark.slow
def test_on_plain_http_the_check_is_whole_and_its_command_checks_the_saved_record(server, phones, tmp_path):
    table = short_games(server)
    page = phone_on_plain_http(phones, table, "Joe", locale="de-DE")
    expect(open_fair_dice(page)).to_contain_text("noch kein Handy-Würfel gefallen")
    commitment = table.get()["commitment"]
    play_once_shaken(page, table)
    row = game(page, 1)
    expect(row.locator("summary")).to_have_attribute("data-state", "passed")
    assert findings(row) == ["passed"] * 3

    row.locator("summary").click()
    with page.expect_download() as saved:
        row.get_by_role("button").click()
    saved.value.save_as(tmp_path / saved.value.suggested_filename)
    command = shlex.split(row.locator(".fair-command").text_content())
    assert command[-2:] == ["--commitment", commitment]
    assert subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, capture_output=True).returncode == 0


def test_the_pages_sha256_is_pythons_at_every_length_of_padding(server, phones):
    messages = [random.Random(length).randbytes(length) for length in [*range(200), 10_000]]
    digests = phones.open(server.url).evaluate(
        """async (messages) => {
            const { sha256 } = await import("/static/panels/fair-dice/sha256.js");
            return messages.map((bytes) => sha256(Uint8Array.from(bytes)));
        }""",
        [list(message) for message in messages],
    )
    assert digests == [hashlib.sha256(message).hexdigest() for message in messages]


@pytest.mark.slow
def test_a_game_is_still_checked_when_the_next_has_real_dice(server, phones):
    table = short_games(server)
    page = phone_of(phones, table, "Joe")
    play_once_shaken(page, table)
    table.do("set", settings={"dice": "real"})
    page.reload()
    panel = open_fair_dice(page)
    assert findings(game(panel, 1)) == ["passed"] * 3
    expect(game(panel, 2)).to_have_count(0)
