"""No file, and no way of sending one, keeps the server's memory or its time."""

import gc
import http.client
import json
import time
from contextlib import ExitStack, closing, suppress
from ipaddress import ip_network

import psutil
import pytest

from dicecup.server import app, bodies, uploads
from dicecup.sheets.grid import MAX_FILE_BYTES
from tests.support.clubs import ClubClient
from tests.support.server import ProcessServer

SHEET = b"date,loser,players\n2026-01-01,Anna,Anna;Ben\n"


@pytest.fixture
def begin():
    """Sends the start of an upload, and gives its connection."""
    with ExitStack() as stack:

        def send(club, part, length, path="/import", client="10.0.2.1"):
            connection = stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", club.server.port)))
            headers = {"Authorization": f"Bearer {club.key}", "Content-Length": length, "X-Forwarded-For": client}
            connection.request("POST", f"/api/clubs/{club.id}{path}", part, headers)
            return connection

        yield send


def refusal(connection):
    answer = connection.getresponse()
    return answer.status, json.load(answer)["error"]["code"]


@pytest.mark.parametrize("path", ["/import", "/people"])
def test_a_body_that_stalls_is_given_up(server, begin, monkeypatch, path):
    club = ClubClient(server)
    monkeypatch.setattr(bodies, "LONGEST_PAUSE", 0.2)
    assert refusal(begin(club, SHEET, len(SHEET) + 1, path)) == (408, "too-slow")


def test_a_body_that_trickles_is_given_up(server, begin, monkeypatch):
    club = ClubClient(server)
    monkeypatch.setattr(bodies, "LONGEST_PAUSE", 0.3)
    connection = begin(club, b" ", 16_000, "/people")
    connection.sock.settimeout(0.05)
    answer = b""
    while not answer:
        connection.sock.send(b" ")
        with suppress(TimeoutError):
            answer = connection.sock.recv(100)
    assert answer.startswith(b"HTTP/1.1 408")


def test_a_file_past_the_limit_is_refused_before_it_has_come(server, begin):
    assert refusal(begin(ClubClient(server), b"{", app.MAX_UPLOAD_BYTES + 1)) == (413, "too-large")


@pytest.mark.slow
def test_an_export_may_be_larger_than_a_sheet(server, begin):
    club, other = ClubClient(server), ClubClient(server)
    club.enter("Anna, Eve", "Eve")
    export = json.dumps(club.do("/export/club.json")).encode()
    assert other.do("/import", export.ljust(MAX_FILE_BYTES + 1))["games"] == 1
    sheet = SHEET.ljust(MAX_FILE_BYTES + 1)
    assert refusal(begin(other, sheet, len(sheet))) == (413, "sheet-too-big")


def test_unfinished_uploads_share_a_fixed_room_and_give_it_back(start_server, begin, monkeypatch):
    monkeypatch.setattr(app, "MAX_UPLOAD_BYTES", 1000)
    club = ClubClient(start_server(trusted_proxies=(ip_network("127.0.0.1"),)))

    def withhold(client):
        connection = begin(club, SHEET.ljust(999, b"\n"), 1000, client=client)
        club.do()  # The server has now read what came before.
        return connection

    held = [withhold("10.0.2.1")]
    assert refusal(withhold("10.0.2.1")) == (503, "club-busy")
    assert club.do("/import/preview", SHEET)["games"] == 1
    held += [withhold("10.0.2.2")]
    assert refusal(withhold("10.0.2.4")) == (503, "club-busy")
    for connection in held[1:]:
        connection.close()
    held[0].send(b"\n")
    assert json.load(held[0].getresponse())["games"] == 1
    assert club.do("/import/preview", SHEET.ljust(1000, b"\n"))["games"] == 0


def test_full_collections_come_back_after_imports_that_overlap():
    usual = gc.get_threshold()
    first, second = uploads._no_full_collections(), uploads._no_full_collections()
    with ExitStack() as later:
        with first:
            later.enter_context(second)
            assert gc.get_threshold()[2] > usual[2]
        assert gc.get_threshold() == usual
    assert gc.get_threshold() == usual


@pytest.mark.slow
def test_sigterm_ends_the_reading_of_a_sheet(start_server, begin):
    club = ClubClient(start_server(kind=ProcessServer))
    sheet = SHEET + b"2026-01-02,Ben,Anna;Ben\n" * 240_000
    connection = begin(club, sheet, len(sheet))
    server = psutil.Process(club.server.pid)
    while not (readers := [child for child in server.children() if "spawn_main" in " ".join(child.cmdline())]):
        time.sleep(0.01)
    readers[0].suspend()  # It would now never end by itself.
    assert club.server.stop() == 0
    assert refusal(connection) == (503, "club-busy")
    assert not readers[0].is_running()
