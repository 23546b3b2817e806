"""A static host on this computer, to try the site on."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from dicecup.errors import DicecupError


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Host(ThreadingHTTPServer):
    request_queue_size = 64  # A page asks for dozens of modules at once.

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser may hang up at any time."""


def local_host(folder: Path, port: int, handler: type[QuietHandler] = QuietHandler) -> ThreadingHTTPServer:
    """On loopback only: on any other plain address a browser would keep nothing for offline use."""
    try:
        return _Host(("127.0.0.1", port), partial(handler, directory=str(folder)))
    except OSError as error:
        raise DicecupError("app-cannot-serve", port=port, reason=error.strerror) from None
