import socket
from types import SimpleNamespace

import pytest

from dicecup.cli.commands.serve import _announce, _notice
from dicecup.server import addresses
from tests.support.client import TableClient, ask, ok
from tests.support.server import ProcessServer, start_server  # noqa: F401
from tests.support.terminal import dicecup


def serve(*arguments):
    return dicecup("serve", "--host", "127.0.0.1", *arguments)


def test_it_prints_an_address_and_a_qr_code_and_serves_there(start_server):  # noqa: F811
    server = start_server(None, "--public-url", "https://dice.example/", kind=ProcessServer)
    assert server.log.startswith("dicecup is at https://dice.example\n")
    assert "█▀" in server.log
    assert TableClient(server, "Joe").get()["players"] == ["Joe"]
    assert server.stop() == 0


def test_on_every_address_it_prints_the_one_that_phones_can_reach(monkeypatch, capsys):
    class Adapter:
        def __init__(self, name, *ips):
            self.nice_name, self.ips = name, [type("IP", (), {"ip": ip}) for ip in ips]

    adapters = [
        Adapter("lo", "127.0.0.1"),
        Adapter("docker0", "172.17.0.1"),
        Adapter("wlan0", ("fe80::1", 0, 3), "192.168.1.5"),
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    _announce("0.0.0.0", 8421, None, "dicecup.db", "en")
    assert capsys.readouterr().out.startswith("dicecup is at http://192.168.1.5:8421\n")


def test_on_a_rented_machine_it_prints_no_address_that_it_would_refuse(monkeypatch, capsys):
    adapter = SimpleNamespace(nice_name="eth0", ips=[SimpleNamespace(ip="203.0.113.7")])
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: [adapter])
    _announce("0.0.0.0", 8421, None, "dicecup.db", "en")
    printed = capsys.readouterr().out
    assert ("203.0.113.7" in printed, "set up https" in printed) == (False, True)


def test_the_legal_notice_is_served_as_text(start_server, tmp_path):  # noqa: F811
    (file := tmp_path / "legal.txt").write_text("Jörg <script>alert(1)</script> & Co", "utf-8")
    server = start_server(None, "--legal", str(file), kind=ProcessServer)
    assert ok(ask(f"{server.url}/api/server"))["legal"]
    assert "Jörg &lt;script&gt;alert(1)&lt;/script&gt; &amp; Co" in ok(ask(f"{server.url}/legal")).decode()
    assert ask(f"{start_server().url}/legal").status == 404


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_legal_notice_is_read_however_it_was_saved(tmp_path, encoding, line_end):
    text = "Angaben gemäß § 5 DDG\n\nJörg Müller\nHauptstraße 1"
    (file := tmp_path / "legal.txt").write_text(text + "\n", encoding, newline=line_end)
    assert _notice(file) == text


@pytest.mark.parametrize(
    "content",
    [None, b"", b" \n", b"%PDF-1.4", b"{\\rtf1 Impressum}", b"PK\3\4", bytes(range(256)), b"x" * 500_001],
    ids=lambda content: str(content)[:12],
)
def test_a_legal_notice_that_is_no_text_is_named(tmp_path, content):
    file = tmp_path / "legal.txt"
    if content is not None:
        file.write_bytes(content)
    result = serve("--port", 0, "--db", tmp_path / "dicecup.db", "--legal", file)
    assert (result.status, str(file) in result.err) == (2, True)


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = serve("--port", port, "--db", tmp_path / "dicecup.db")
    assert (result.status, result.out) == (2, "")
    assert f"Port {port} is in use" in result.err


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Joe owes me a round. " * 50)
    result = serve("--port", 0, "--db", notes)
    assert result.status == 2
    assert str(notes) in result.err
    assert notes.read_text() == "Joe owes me a round. " * 50


@pytest.mark.parametrize(("flag", "value"), [("--public-url", "dice.example"), ("--trusted-proxy", "nginx")])
def test_a_bad_flag_is_named(flag, value):
    result = serve(flag, value)
    assert result.status == 2
    assert flag in result.err
