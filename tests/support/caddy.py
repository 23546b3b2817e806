"""Real Caddy with the project's Caddyfile, on loopback: `with Caddy(server.port) as caddy:` gives `caddy.url`."""

import os
import socket
import ssl
import subprocess
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from tests.support.needs import program

CADDYFILE = Path(__file__).parents[2] / "Caddyfile"


def reserved_port(stack):
    """Bound but not listening until the stack closes, so that only the program that is told of it takes the port."""
    reservation = stack.enter_context(socket.socket())
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    reservation.bind(("127.0.0.1", 0))
    return reservation.getsockname()[1]


class Caddy(ExitStack):
    """Its certificate for localhost is from an authority of its own, which `tls` trusts and nothing else does."""

    def __init__(self, server_port):
        super().__init__()
        self._program = program("caddy")
        self._folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.port, self.http_port = reserved_port(self), reserved_port(self)
        self.url = f"https://localhost:{self.port}"
        self._environment = {
            "DICECUP_DOMAIN": "localhost",
            "DICECUP_SERVER": f"127.0.0.1:{server_port}",
            "HOME": str(self._folder),
            "PATH": os.defpath,
        }
        ours = [
            f"https_port {self.port}",
            f"http_port {self.http_port}",
            "default_bind 127.0.0.1",
            "local_certs",
            "skip_install_trust",
        ]
        text = CADDYFILE.read_text("utf-8").replace("\n{\n", "\n{\n" + "".join(f"\t{line}\n" for line in ours), 1)
        assert "skip_install_trust" in text
        (self._folder / "Caddyfile").write_text(text)
        self._process = None

    def __enter__(self):
        self.callback(self.stop)
        self.start()
        return self

    @property
    def tls(self):
        return ssl.create_default_context(cafile=self._folder / ".local/share/caddy/pki/authorities/local/root.crt")

    @property
    def log(self):
        return (self._folder / "log").read_text()

    def start(self):
        with (self._folder / "log").open("a") as log:
            self._process = subprocess.Popen(
                [self._program, "run"], cwd=self._folder, env=self._environment, stdout=log, stderr=log
            )
        while True:
            assert self._process.poll() is None, self.log
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as connection:
                self.tls.wrap_socket(connection, server_hostname="localhost").close()
                return
            time.sleep(0.05)

    def stop(self):
        """As when the network goes: every connection ends at once."""
        if self._process:
            self._process.kill()
            self._process.wait()
