"""The snippets of docs/hosting.md, taken from the page and run on the real programs."""

import json
import os
import re
import resource
import shlex
import ssl
import subprocess
import sys
import time
from contextlib import AsyncExitStack, ExitStack, closing, suppress
from http.client import HTTPSConnection

import aiohttp
import pytest
from websockets.sync.client import connect

from tests.support.caddy import reserved_port
from tests.support.client import TableClient
from tests.support.clubs import ClubClient
from tests.support.hosting_page import snippet
from tests.support.needs import program
from tests.support.postgres import PASSWORD, Postgres, execute, programs
from tests.support.server import ProcessServer, start_server  # noqa: F401

pytestmark = pytest.mark.slow

HOST = "dice.example.org"
# What a distribution's nginx.conf puts round a site, logs included.
NGINX_CONF = """
daemon off; pid nginx.pid; error_log error.log info;
include workers.conf;
http {
    access_log access.log;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    include site.conf;
}
"""


@pytest.fixture
def bare_postgres():
    """A server that has an administrator, and no user called dicecup."""
    server = Postgres()
    execute(server.url(), f"CREATE ROLE postgres SUPERUSER LOGIN PASSWORD '{PASSWORD}'")
    administrator = server.url().replace("//dicecup:", "//postgres:")
    execute(administrator, "ALTER ROLE dicecup RENAME TO founder")
    yield server
    server.remove()


def test_the_database_that_the_page_makes_can_be_served(bare_postgres, start_server):  # noqa: F811
    place = {"PGHOST": "127.0.0.1", "PGPORT": str(bare_postgres.port), "PGUSER": "postgres", "PGPASSWORD": PASSWORD}
    subprocess.run(
        ["sh", "-ec", snippet("createdb")],
        env=place | {"PATH": f"{programs()}:{os.defpath}"},
        input=f"{PASSWORD}\n" * 2,
        text=True,
        start_new_session=True,  # With no terminal, the password is asked on standard input.
        check=True,
    )
    serve = snippet("DICECUP_DB=postgresql", {"@db.example.org": f":{PASSWORD}@127.0.0.1:{bare_postgres.port}"})
    url = re.search(r"DICECUP_DB=(\S+)", serve)[1]
    assert execute(url, "SHOW is_superuser") == [("off",)]
    server = start_server(url)
    club = ClubClient(server)
    club.enter("Anna, Ben", "Ben")
    assert club.tally() == {"Anna": (1, 0), "Ben": (1, 1)}
    server.stop()


class Nginx:
    def __init__(self, folder, server):
        self.folder = folder
        certificate, key = folder / "site.pem", folder / "site.key"
        request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={HOST} -addext subjectAltName=IP:127.0.0.1".split()
        subprocess.run([program("openssl"), *request, "-out", certificate, "-keyout", key], check=True)
        self.tls = ssl.create_default_context(cafile=certificate)
        self._stack = ExitStack()
        self.port = reserved_port(self._stack)
        ours = {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "127.0.0.1:8421": f"127.0.0.1:{server.port}",
            f"/etc/ssl/{HOST}.pem": certificate,
            f"/etc/ssl/private/{HOST}.key": key,
        }
        (folder / "site.conf").write_text(snippet("proxy_pass", ours))
        as_root = "user root;" if os.geteuid() == 0 else ""  # Else its workers could not write to the folder.
        (folder / "workers.conf").write_text(as_root + snippet("worker_connections"))
        (folder / "nginx.conf").write_text(NGINX_CONF)
        as_systemd = ["prlimit", "--nofile=1024:"]
        nginx = [program("nginx"), "-p", folder, "-e", "error.log", "-c", "nginx.conf"]
        self._process = subprocess.Popen([*as_systemd, *nginx])
        while True:
            assert self._process.poll() is None, self.logs()
            with suppress(ConnectionRefusedError):
                self.ask("GET", "/healthz")
                break
            time.sleep(0.05)

    def ask(self, method, path, body=None, key=""):
        with closing(HTTPSConnection("127.0.0.1", self.port, context=self.tls)) as connection:
            connection.request(method, path, body, {"Host": HOST, "Authorization": f"Bearer {key}"})
            answer = connection.getresponse()
            return answer.status, answer.read()

    def logs(self):
        return "".join(log.read_text() for log in self.folder.glob("*.log"))

    def close(self):
        self._process.terminate()
        self._process.wait()
        self._stack.close()


def test_nginx_passes_sockets_and_sheets_and_logs_no_code(start_server, tmp_path):  # noqa: F811
    unit = snippet("[Service]", {" --app /opt/app": ""})
    flags = shlex.split(unit.partition("dicecup serve")[2].splitlines()[0])
    server = start_server(None, *flags, kind=ProcessServer)
    club = ClubClient(server)
    table = club.table("Anna", "Ben")
    with closing(Nginx(tmp_path, server)) as nginx:
        assert nginx.ask("GET", f"/t/{table.code}")[0] == 200
        with connect(f"wss://127.0.0.1:{nginx.port}/api/tables/{table.code}/live", ssl=nginx.tls, proxy=None) as live:
            live.send("{}")
            assert table.code in live.recv(30)
        sheet = b"date,loser,players,note\n" + (b"2026-01-01,Anna,Anna;Ben," + b"x" * 1974 + b"\n") * 9_999
        status, preview = nginx.ask("POST", f"/api/clubs/{club.id}/import/preview", sheet, club.key)
        assert (status, json.loads(preview)["games"]) == (200, 9_999)
        server.stop()
        assert nginx.ask("GET", f"/t/{table.code}")[0] == 502
    assert table.code not in nginx.logs()
    assert club.id not in nginx.logs()


async def test_nginx_carries_more_sockets_than_its_own_limits_allow(start_server, tmp_path):  # noqa: F811
    """Those are 512 connections and 1,024 files, and a socket takes two of each."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    server = start_server(kind=ProcessServer)
    codes = [TableClient(server).code for _ in range(60)]
    async with AsyncExitStack() as stack:
        nginx = stack.enter_context(closing(Nginx(tmp_path, server)))
        connector = aiohttp.TCPConnector(limit=0, ssl=nginx.tls)
        session = await stack.enter_async_context(aiohttp.ClientSession(connector=connector))
        for code in codes * 10:
            url = f"wss://127.0.0.1:{nginx.port}/api/tables/{code}/live"
            live = await stack.enter_async_context(session.ws_connect(url))
            await live.send_str("{}")
            assert code in await live.receive_str()
        assert (await session.get(f"https://127.0.0.1:{nginx.port}/healthz")).status == 200


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "dicecup.service"
    unit.write_text(snippet("[Service]", {"/opt/dicecup/bin/dicecup": f"{sys.executable} -m dicecup"}))
    result = subprocess.run([program("systemd-analyze"), "verify", unit], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert unit.name not in result.stderr  # A misspelt setting is only a warning.
