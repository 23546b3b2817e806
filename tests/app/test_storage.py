"""The phone loses nothing."""

import json
import random
import re
from contextlib import suppress
from functools import partial

import psutil
import pytest
from playwright.sync_api import Error, expect

from tests.support.app import (
    NO_STORAGE,
    ask,
    go,
    lose,
    move,
    open_table,
    restore,
    save_backup,
    see_restored,
    wait_until_kept,
)
from tests.support.browser import FLAGS, chromium_program
from tests.support.client import ask as ask_server
from tests.support.client import ok
from tests.support.direct import QUICK
from tests.support.other_browsers import until
from tests.web.tables import button, from_menu, main_button

pytestmark = pytest.mark.slow

# Reports each view as it reaches the page, which is before it is drawn.
REPORT_VIEWS = """localStorage["dicecup.pace"] = localStorage["dicecup.guard-ms"] = 0; const parse = JSON.parse;
    JSON.parse = (text) => {
        const value = parse(text);
        if (value?.view) console.log(`seen ${value.view.version}`);
        return value;
    }"""
KEEP_TAPPING = (
    """setInterval(() => document.querySelector(".thumb-bar .primary.big:not([aria-disabled=true])")?.click(), 3)"""
)
OPERATE = """async ([operation, values]) => {
    const { operate } = await import(document.getElementById("screen").href.replace("main.js", "app/workers/logs.js"));
    const { value, failure } = JSON.parse(await operate(operation, JSON.stringify(values)));
    return failure ?? value;
}"""
SHARE_SHEET = """navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => { window.shared = [file.name, await file.text()] }"""
FAIL_WRITES = """() => {
    const { add } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.add = function (entry) {
        self.connection = this.transaction.db;
        const failure = self.connection === self.dropped ? "UnknownError" : self.failure;
        if (failure) throw new DOMException("", failure);
        return add.call(this, entry);
    };
}"""


def kill_browser(profile):
    """The one that this process has started with that profile, with all its processes."""
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if f"--user-data-dir={profile}" in " ".join(process.cmdline()):
                for each in [process, *process.children(recursive=True)]:
                    each.kill()


def test_a_browser_killed_twenty_times_loses_no_move_that_was_seen(chromium, host, tmp_path):
    chance, seen, address = random.Random(12), [], host.url
    for kills in range(21):
        profile = tmp_path / "profile"
        browser = chromium.browser_type.launch_persistent_context(
            profile, executable_path=chromium_program(), args=FLAGS, reduced_motion="reduce"
        )
        browser.add_init_script(REPORT_VIEWS)
        page, before, seen = browser.pages[0], max(seen, default=0), []
        page.on("console", lambda said, seen=seen: said.text.startswith("seen") and seen.append(int(said.text[5:])))
        page.goto(address)
        if not kills:
            code, key = open_table(page, "Anna", "Ben", "Cem", "Dora")
            move(page, code, key, "start", seat=1)
            address = page.url
        expect(main_button(page)).to_be_visible()
        assert seen[0] >= before
        if kills == 20:
            assert "Anna" in ask(page, f"/api/tables/{code}/record")
            assert before > 40
            browser.close()
            break
        page.evaluate(KEEP_TAPPING)
        wanted = seen[-1] + chance.randint(2, 5)
        while seen[-1] < wanted:
            page.wait_for_event("console")
        page.wait_for_timeout(chance.random() * 30)
        kill_browser(profile)
        with suppress(Error):  # Takes in what it had still reported.
            page.wait_for_timeout(1000)


def test_the_logs_keep_the_stores_promises(phones, host):
    page = phones.open(host.url)

    def do(operation, *values):
        return page.evaluate(OPERATE, [operation, values])

    def entry(log, version, kind="move", receipt=None):
        return {"log": log, "version": version, "kind": kind, "body": "", "receipt": receipt}

    def versions(operation, *values):
        return [each["version"] for each in do(operation, *values)]

    assert do("append", [entry("t/a", 1, "start"), entry("t/a", 2), entry("t/a", 3, "start", "r")], []) == []
    assert do("append", [entry("t/ab", 1), entry("c/x", 1)], []) == []
    linked = [{"log": log, "kind": "news", "body": ""} for log in ("c/x", "c/x", "c/gone")]
    for refused in ([entry("t/a", 3)], [entry("t/a", 5)], [entry("t/a", 4), entry("t/a", 5, receipt="r")]):
        assert do("append", refused, linked) == "ConstraintError"
    assert (versions("read", "t/a", 0, None, None), versions("read", "c/x", 0, None, None)) == ([1, 2, 3], [1])
    assert do("append", [entry("t/a", 4)], linked) == ["c/x"]
    assert versions("read", "c/x", 0, None, ["news"]) == [2, 3]
    assert (versions("read", "t/a", 1, 3, None), versions("read", "t/a", 3, 3, None)) == ([2, 3], [])
    assert versions("read", "t/a", 1, None, ["start", "move"]) == [2, 3, 4]
    assert (versions("readFromLast", "t/a", "start"), versions("readFromLast", "t/ab", "start")) == ([3, 4], [])
    assert (versions("find", "t/a", "r"), versions("find", "t/ab", "r")) == ([3], [])
    assert (do("logs", "t/"), do("logs", "")) == (["t/a", "t/ab"], ["c/x", "t/a", "t/ab"])
    do("delete", "t/a")
    assert do("logs", "t/") == ["t/ab"]


def test_of_two_tabs_only_one_makes_each_move_and_both_show_it(phones, host):
    one = phones.open(host.url)
    code, key = open_table(one, "Anna", "Ben")
    move(one, code, key, "start", seat=1)
    other = one.context.new_page()
    other.goto(one.url)
    expect(main_button(other)).to_be_visible()
    race = """async ([code, key, tab]) => {
        const { request } = await import(document.getElementById("screen").href.replace("main.js", "link/link.js"));
        const starts = new BroadcastChannel("race");
        window.outcomes = [];
        starts.onmessage = ({ data: { version, move } }) => outcomes.push(
            request(`/api/tables/${code}/moves`, { key, body: { id: tab + version, move, version } })
                .then(() => 200, ({ status }) => status));
    }"""
    for tab, page in {"one": one, "other": other}.items():
        page.evaluate(race, [code, key, tab])
    for number in range(12):
        view = ask(one, f"/api/tables/{code}")
        one.evaluate("(data) => new BroadcastChannel('race').postMessage(data)", view | {"move": view["legal"][-1]})
        outcomes = [until(partial(page.evaluate, f"outcomes[{number}]")) for page in (one, other)]
        assert sorted(outcomes) == [200, 409]
        if ask(other, f"/api/tables/{code}")["over"]:
            break
    move(one, code, key, "rename", seat=1, name="Annie")
    expect(other.locator(".seat").first).to_contain_text("Annie")
    assert ask(one, f"/api/tables/{code}/record") == ask(other, f"/api/tables/{code}/record")


def test_a_failed_write_says_its_cause_and_the_move_is_made_once_that_is_gone(phones, host, tmp_path):
    page = phones.open(host.url)
    code, key = open_table(page, "Anna", "Ben")
    version = move(page, code, key, "start", seat=1)["version"]
    # Chromium notices a lowered quota only after half a minute, and drops no connection, so the failures are staged.
    (worker,) = page.workers
    worker.evaluate(FAIL_WRITES)
    worker.evaluate("self.failure = 'QuotaExceededError'")
    main_button(page).click()
    expect(page.locator("body")).to_contain_text("Not saved: this phone's storage is full")
    worker.evaluate("self.failure = 'UnknownError'")
    expect(page.locator(".app-waiting")).to_contain_text("A reload mends that")
    button(page, "Reload").click(trial=True)
    page.screenshot(path=tmp_path / "lost.png")
    assert ask(page, f"/api/tables/{code}")["version"] == version
    worker.evaluate("self.failure = null")
    expect(page.locator(".app-waiting")).to_have_count(0)
    assert ask(page, f"/api/tables/{code}")["version"] == version + 1
    worker.evaluate("self.dropped = self.connection; null")
    assert move(page, code, key, "rename", seat=1, name="Annie")["version"] == version + 2


def test_a_storage_that_is_refused_or_newer_is_said(phones, host):
    expect(phones.open(host.url, script=NO_STORAGE).locator(".app-status")).to_contain_text("refuses to store anything")
    page = phones.open(host.url + "release.json")
    page.evaluate("new Promise((done) => { indexedDB.open('dicecup', 99).onsuccess = done })")
    page.goto(host.url)
    expect(page.locator(".app-status")).to_contain_text("A newer dicecup has stored your games")


def test_one_file_moves_a_phone_and_takes_nothing_away_unasked(phones, host, tmp_path):
    old = phones.open(host.url, script="navigator.storage.persist = async () => { localStorage.asked = true }")
    club = ask(old, "/api/clubs", {"name": "The Anchor"})
    code, key = open_table(old, "Anna", "Ben", **QUICK)
    assert old.evaluate("localStorage.asked")
    lose(old, code, key)
    go(old, f"{host.url}club/#{club['id']}.{club['key']}")
    old.get_by_role("link", name="Home").click()
    save_backup(old, tmp_path / "first.json")

    new = phones.open(host.url)
    own, _ = open_table(new, "Cem", "Dora")
    go(new, host.url)
    (tmp_path / "half.json").write_bytes((tmp_path / "first.json").read_bytes()[:500])
    restore(new, tmp_path / "half.json")
    expect(new.get_by_role("alert")).to_contain_text("no whole backup")
    new.get_by_label("Restore").set_input_files(tmp_path / "first.json")
    see_restored(new, "The club The Anchor")
    assert ask(new, f"/api/tables/{own}")["seats"][0]["name"] == "Cem"
    restore(new, tmp_path / "first.json")
    button(new.get_by_role("dialog", name="Nothing was changed"), "OK").click()
    new.get_by_role("link", name="Anna, Ben").click()
    expect(new.locator(".bill")).to_contain_text("Anna")
    expect(main_button(new)).to_be_enabled()

    lose(new, code, key, seat=2)
    move(old, code, key, "rename", seat=1, name="Annie")
    save_backup(old, tmp_path / "second.json")
    go(new, host.url)
    restore(new, tmp_path / "second.json")
    expect(new.get_by_role("dialog", name="Which should count?")).to_contain_text(
        re.compile("The table of Anna, Ben has gone on.*You lose what only this phone has: 1 game")
    )
    assert ask(new, f"/api/tables/{code}")["loser"] == "Ben"
    button(new, "The backup's").click()
    see_restored(new, "Replaced by the backup's")
    assert ask(new, f"/api/tables/{code}")["seats"][0]["name"] == "Annie"
    new.get_by_role("link", name="Club tab").click()
    expect(new.get_by_role("link", name="The Anchor")).to_be_visible()


def test_a_night_leaves_the_phone_and_enters_a_club_on_a_server_once(phones, host, server):
    page = phones.open(host.url, script=SHARE_SHEET)
    wait_until_kept(page)
    club = ask(page, "/api/clubs", {"name": "On the phone"})
    ask(page, f"/api/clubs/{club['id']}/results", {"id": "1", "players": ["Anna", "Cem"], "loser": "Cem"}, club["key"])
    lose(page, *open_table(page, "Anna", "Ben", **QUICK))
    from_menu(page, "Send the night's games")
    button(page, "Share").click()
    shared = until(lambda: page.evaluate("window.shared"))
    go(page, f"{host.url}club/#{club['id']}.{club['key']}")
    page.locator(".club-head button").click()
    button(page, "Send the night's games").click()
    with page.expect_download() as download:
        button(page, "Save file").click()
    files = [shared[1].encode(), download.value.path().read_bytes()]
    assert all(json.loads(file) for file in files)

    theirs = ok(ask_server(f"{server.url}/api/clubs", {"name": "On the server"}))
    for file in files * 2:
        ok(ask_server(f"{server.url}/api/clubs/{theirs['id']}/import", file, theirs["key"]))
    people = ok(ask_server(f"{server.url}/api/clubs/{theirs['id']}/standings", key=theirs["key"]))["people"]
    assert {each["name"]: (each["games"], each["losses"]) for each in people} == {
        "Anna": (2, 1),
        "Ben": (1, 0),
        "Cem": (1, 1),
    }
