import socket

import pytest

from dicecup.cli.commands.serve import _announce
from dicecup.server import addresses
from tests.support.client import TableClient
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
