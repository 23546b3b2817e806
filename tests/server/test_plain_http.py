"""Plain http is for loopback and private networks. Public addresses here are made up, and nothing is sent to them."""

import re
from ipaddress import ip_network
from unittest.mock import Mock

import aiohttp
import pytest
from aiohttp.test_utils import make_mocked_request

from dicecup.server import addresses
from dicecup.server.options import Options
from tests.support.client import TableClient, ask, ok

STRANGER = "203.0.113.7"
FOR, PROTO = "X-Forwarded-For", "X-Forwarded-Proto"
PLAIN_FROM_OUTSIDE = {FOR: STRANGER, PROTO: "http"}
PROXIES = {"trusted_proxies": (ip_network("127.0.0.1"), ip_network("198.51.100.1"))}


def came_safely(peer, headers=(), **options):
    transport = Mock(get_extra_info={"peername": (peer, 50000)}.get)
    return addresses.came_safely(make_mocked_request("GET", "/", headers, transport=transport), Options(**options))


@pytest.mark.parametrize(
    "peer",
    [
        "127.0.0.1",
        "10.1.2.3",
        "172.20.10.2",
        "192.168.43.17",
        "169.254.1.1",
        "100.101.102.103",
        "::1",
        "fe80::1%wlan0",
        "fd7a:115c:a1e0::1",
        "::ffff:192.168.1.5",
    ],
)
def test_a_private_network_is_served(peer):
    assert came_safely(peer)


@pytest.mark.parametrize(
    "peer", [STRANGER, f"::ffff:{STRANGER}", "172.32.0.1", "100.128.0.1", "2001:db8::5", "2002:c0a8:105::1", ""]
)
def test_the_internet_is_not_served_whatever_it_says(peer):
    forged = {FOR: "127.0.0.1", PROTO: "https", "Forwarded": "for=10.0.0.1;proto=https", "Host": "localhost"}
    assert not came_safely(peer)
    assert not came_safely(peer, forged, public_url="https://dice.example", **PROXIES)


@pytest.mark.parametrize("options", [{}, PROXIES], ids=["unnamed", "trusted"])
@pytest.mark.parametrize(
    ("headers", "is_safe"),
    [
        ({FOR: STRANGER, PROTO: "https"}, True),
        ({FOR: STRANGER, PROTO: "wss"}, True),
        ({"Forwarded": f"for={STRANGER};proto=https"}, True),
        ({FOR: "192.168.1.5", PROTO: "http"}, True),
        (PLAIN_FROM_OUTSIDE, False),
        ({FOR: STRANGER}, False),
        ({FOR: f"{STRANGER}:50000"}, False),
        ({"X-Real-IP": STRANGER}, False),
        ({"Forwarded": 'for="[2001:db8::5]:50000"'}, False),
        ({FOR: f"192.168.1.5, {STRANGER}", PROTO: "http"}, False),
        ({FOR: STRANGER, PROTO: "https, http"}, False),
        (PLAIN_FROM_OUTSIDE | {"Forwarded": "proto=https"}, False),
    ],
)
def test_behind_a_proxy_the_visitor_counts(headers, is_safe, options):
    assert came_safely("127.0.0.1", headers, **options) == is_safe


def test_a_trusted_proxy_that_names_no_scheme_has_that_of_the_public_url():
    https = {"public_url": "https://dice.example"}
    assert came_safely("127.0.0.1", {FOR: STRANGER}, **https, **PROXIES)
    assert not came_safely("127.0.0.1", {FOR: STRANGER}, **https)
    assert not came_safely("127.0.0.1", PLAIN_FROM_OUTSIDE, **https, **PROXIES)
    assert not came_safely("127.0.0.1", {FOR: STRANGER}, public_url="http://dice.example", **PROXIES)


def test_a_trusted_proxy_may_be_on_the_internet():
    assert came_safely("198.51.100.1", {FOR: STRANGER, PROTO: "https"}, **PROXIES)
    assert not came_safely("198.51.100.1", {FOR: "10.0.0.1", PROTO: "http"}, **PROXIES)


@pytest.mark.parametrize(
    ("host", "is_safe"),
    [(f"{STRANGER}:8421", False), ("[2001:db8::5]", False), ("192.168.1.5:8421", True), ("0.0.0.0:8421", True)],
)
def test_a_published_port_that_hides_the_visitor_is_known_by_the_address_asked_for(host, is_safe):
    assert came_safely("172.17.0.1", {"Host": host}) == is_safe


@pytest.mark.parametrize("sign", [{"Host": f"{STRANGER}:8421"}, {FOR: STRANGER}])
def test_only_a_named_proxy_or_one_on_this_machine_can_vouch_for_https(sign):
    headers = sign | {PROTO: "https"}
    assert not came_safely("172.17.0.1", headers, **PROXIES)
    assert came_safely("172.17.0.1", headers, trusted_proxies=(ip_network("172.16.0.0/12"),))


async def test_a_stranger_gets_a_page_or_a_refusal_and_changes_nothing(start_server):
    server = start_server(public_url="https://dice.example")
    table = TableClient(server, "Joe")
    page = ask(f"{server.url}/t/{table.code}", headers=PLAIN_FROM_OUTSIDE | {"Accept-Language": "de"})
    assert page.status == 403
    assert re.findall(r'href="(.*?)"', page.body.decode()) == [f"https://dice.example/t/{table.code}"]
    assert all(text in page.body.decode() for text in ("braucht https", "docker compose up -d"))
    for path in ("/seats", "/poll"):
        assert ask(table.url + path, {"name": "Eve"}, headers=PLAIN_FROM_OUTSIDE).refusal == (403, "https-needed")
    async with aiohttp.ClientSession(headers=PLAIN_FROM_OUTSIDE) as session:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await session.ws_connect(f"{table.url}/live")
    assert table.get()["players"] == ["Joe"]


@pytest.mark.parametrize("tunnel", [{FOR: STRANGER, PROTO: "https"}, {"Host": "some-words.tunnel.example"}])
def test_links_behind_a_tunnel_keep_its_address_and_the_laptops_own_get_the_rooms(start_server, monkeypatch, tunnel):
    monkeypatch.setattr(addresses, "lan_addresses", lambda: ["192.168.1.5"])
    server = start_server(on_the_network=True)
    assert ok(ask(f"{server.url}/api/server", headers=tunnel)) == {"url": None}
    assert ok(ask(f"{server.url}/api/server")) == {"url": f"http://192.168.1.5:{server.port}"}
