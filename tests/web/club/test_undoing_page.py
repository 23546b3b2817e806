"""Nothing is for ever: undoing an import and a merge, and a club made again from its export."""

import json
import os

import pytest
from playwright.sync_api import expect

from dicecup.service.limits import MAX_UPLOAD_BYTES
from tests.web.club.taps import FINES, close_all, expect_alert, expect_order, front, lose_next_answer, show, tap, upload

pytestmark = pytest.mark.slow

SHEET = b"date;loser;players\n2026-05-01;Ben;Anna, Ben\n2026-05-08;Ben;Anna, Ben\n"


def test_an_import_leaves_a_dated_trace_and_is_undone(phones, regulars):
    regulars.enter("Anna, Ben", "Anna")
    regulars.do("/import", SHEET)
    page = phones.open(regulars.link)
    show(page, "Games")
    tap(page, "Ben lost")
    expect(page.locator(".undoable")).to_contain_text("Jun 1, 2026")
    close_all(page)
    tap(page, "Menu", "Imports and merges", "Undo")
    expect(front(page)).to_contain_text("stops counting: 2 games")
    tap(page, "Undo")
    expect(page.locator(".undoable")).to_contain_text("Undone Jun 1, 2026")
    expect(page.locator(".undoable button")).to_have_count(0)
    assert regulars.tally() == {"Anna": (1, 1), "Ben": (1, 0)}


def test_a_merge_leaves_a_dated_trace_and_is_undone_from_the_person(phones, regulars):
    regulars.enter("Anna, Ben", "Ben")
    regulars.enter("Anna, Benny", "Benny")
    regulars.do("/people/merge", {"name": "Benny", "into": "Ben"})
    page = phones.open(regulars.link)
    show(page, "Games")
    page.get_by_role("button", name="Ben lost").first.click()
    expect(page.locator(".undoable")).to_contain_text("Benny merged into BenJun 1, 2026")
    close_all(page)
    show(page, "Standings")
    tap(page, "Ben", "Undo: Benny merged into Ben", "Undo")
    expect(page.locator(".undoable")).to_contain_text("Undone Jun 1, 2026")
    expect_order(page, "Anna", "Ben", "Benny")


def test_export_everything_becomes_a_new_club_once_though_an_answer_is_lost(phones, regulars):
    regulars.do("", {"fines": FINES, "ranking": "points"}, "PATCH")
    regulars.enter("Anna, Ben", "Anna", halves=["Ben", "Anna"])
    page = phones.open(regulars.link)
    tap(page, "Menu", "Export")
    with page.expect_download() as download:
        tap(page, "Export everything")
    everything = download.value.path().read_bytes()

    other = phones.open(f"{regulars.server.url}/club")
    upload(other, SHEET)
    expect_alert(other, "not a whole file from “Export everything”")
    lose_next_answer(other, "**/import")
    upload(other, everything, "The Anchor.json")
    expect_alert(other, "cannot be reached")
    with other.expect_request("**/import") as again:
        upload(other, everything, "The Anchor.json")
    expect(other.get_by_role("textbox", name="To keep score")).to_be_visible()
    expect(other.locator(".whole")).to_have_text(["1", "2"])
    before = [regulars.do("/kitty"), regulars.do()["settings"], regulars.do("/standings")]
    assert regulars.id not in again.value.url
    regulars.id, regulars.key = other.url.partition("#")[2].split(".")
    assert [regulars.do("/kitty"), regulars.do()["settings"], regulars.do("/standings")] == before


def test_a_file_that_the_server_would_not_take_is_not_sent(phones, server, tmp_path):
    file = tmp_path / "The Anchor.json"
    file.write_bytes(b'{"settings": {"name": "The Anchor"}}')
    os.truncate(file, MAX_UPLOAD_BYTES + 1)
    page, sent = phones.open(f"{server.url}/club"), []
    page.route("**/api/clubs**", lambda route: (sent.append(route.request.url), route.abort()))
    page.locator("input[type=file]").set_input_files(file)
    expect_alert(page, "more than 200 MB")
    assert sent == []


def test_a_club_that_was_refused_can_be_brought_in_again(phones, regulars):
    regulars.enter("Anna, Ben", "Anna")
    everything = json.dumps(regulars.do("/export/club.json")).encode()
    page = phones.open(f"{regulars.server.url}/club")
    busy = {"error": {"code": "club-busy"}}
    page.route("**/import", lambda route: route.fulfill(status=503, json=busy), times=1)
    upload(page, everything, "The Anchor.json")
    expect(page.locator(".notice")).to_be_visible()
    upload(page, everything, "The Anchor.json")
    expect(page.locator(".whole")).to_have_text(["0", "1"])
