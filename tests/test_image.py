"""compose.yaml, the Dockerfile and the Caddyfile, with the commands that docs/hosting.md gives for them."""

import json
import os
import shutil
import subprocess
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection

import pytest
from websockets.sync.client import connect

from tests.support.caddy import CADDYFILE, Caddy
from tests.support.client import TableClient
from tests.support.hosting_page import snippet
from tests.support.image import Container, Image, compose, run

pytestmark = pytest.mark.slow

DOMAIN = "dice.example.org"


@pytest.fixture
def image(tmp_path):
    if os.geteuid():
        pytest.skip("only root can build an image in a chroot")
    (folder := tmp_path / "image").mkdir()
    image = Image(folder)
    image.build()
    yield image
    shutil.rmtree(folder)


def test_only_caddy_is_published_and_both_come_back_after_a_crash():
    services = compose(DICECUP_DOMAIN=DOMAIN)
    server, caddy = services["server"], services["caddy"]
    assert "ports" not in server
    assert {(port["published"], port["target"]) for port in caddy["ports"]} == {("80", 80), ("443", 443)}
    assert caddy["environment"] == {"DICECUP_DOMAIN": DOMAIN, "DICECUP_SERVER": "server:8421"}
    mounts = {volume["target"]: volume["source"] for volume in caddy["volumes"]}
    assert mounts == {"/etc/caddy/Caddyfile": str(CADDYFILE), "/data": "certificates"}
    assert {service["restart"] for service in services.values()} == {"unless-stopped"}
    assert ("--legal" in server["command"], "image" in server) == (False, False)


def test_compose_asks_for_the_domain():
    with pytest.raises(AssertionError, match="set it to your domain"):
        compose()


def test_the_image_from_its_first_start_to_going_back_to_a_backup(image, tmp_path):
    """One test, as a second worker would build a second image."""
    (legal := tmp_path / "legal.txt").write_text("Anna Muster, Hauptstraße 1", "utf-8")
    legal.chmod(0o644)
    service = compose(DICECUP_DOMAIN=DOMAIN, DICECUP_LEGAL=str(legal))["server"]
    assert image.config["Healthcheck"]["Test"] == service["healthcheck"]["test"]
    assert image.config["Cmd"] == service["command"][:4]
    with Container(image, service, tmp_path) as server:
        check_what_it_holds(server)
        server.start()
        assert server.is_healthy()
        table = TableClient(server, "Anna")
        with Caddy(server.port) as caddy:
            check_it_through(caddy, table)
            server.kill()
            assert not server.is_healthy()
            assert get(caddy, f"/t/{table.code}")[0] == 502
            assert table.code not in caddy.log
        server.start()
        check_going_back(server, table, tmp_path)


def check_what_it_holds(server):
    assert server.run("id", "-u").stdout == "8421\n"
    assert not [file for name in ("node", "nodejs", "npm", "libnode*") for file in server.files.rglob(name)]
    writable = server.run("find", "/opt", "/data", "-writable")
    assert (writable.returncode, writable.stdout) == (0, "/data\n")
    assert server.run("python3", "-c", "import psycopg").returncode == 0


def get(caddy, path):
    with closing(HTTPSConnection("localhost", caddy.port, context=caddy.tls)) as connection:
        connection.request("GET", path)
        answer = connection.getresponse()
        return answer.status, answer.read()


def check_it_through(caddy, table):
    assert json.loads(get(caddy, "/api/server")[1]) == {"url": f"https://{DOMAIN}", "legal": True}
    assert "Hauptstraße 1" in get(caddy, "/legal")[1].decode()
    packs = json.loads(get(caddy, "/release.json")[1])["packs"]
    assert {"runtime", "page"} <= {pack["purpose"] for pack in packs}
    assert {get(caddy, path)[0] for path in ["/", *(f"/{pack['file']}" for pack in packs)]} == {200}
    with connect(f"wss://localhost:{caddy.port}/api/tables/{table.code}/live", ssl=caddy.tls, proxy=None) as live:
        live.send("{}")
        assert "Anna" in live.recv(60)
    with closing(HTTPConnection("localhost", caddy.http_port)) as plain:
        plain.request("GET", f"/api/tables/{table.code}")
        assert plain.getresponse().headers["Location"].startswith("https://localhost")


def check_going_back(server, table, folder):
    backup = snippet("exec -T server dicecup backup", {"docker compose exec -T server": server.inside})
    run("sh", "-ec", backup, cwd=folder)
    (file,) = folder.glob("dicecup-*.db")
    assert file.stat().st_mode & 0o777 == 0o600
    table.join("Ben")
    ours = {"docker compose run --rm -T server": server.inside, "dicecup-2026-05-01-203000.db": file}
    stop, restore, start = snippet("server dicecup restore", ours).splitlines()
    assert (stop, start) == ("docker compose stop server", "docker compose up -d")
    assert "Stop the server" in subprocess.run(restore, shell=True, capture_output=True, text=True).stderr
    server.kill()
    assert (folder / "data/dicecup.db-wal").stat().st_size
    run("sh", "-ec", restore)
    server.start()
    assert table.get()["players"] == ["Anna"]
