"""One open socket, and who is at its other end."""

import asyncio
from typing import Protocol

import msgspec

from dicecup.games.errors import DicecupError
from dicecup.server.line import Line, frame
from dicecup.server.messages import FromServer
from dicecup.server.refusals import refusal

_CLOSE_CODES_OF_OUR_OWN = 4000


class Subscriber(Protocol):
    key: str | None
    holds: tuple[list[int], bool] | None

    def deliver(self, text: bytes) -> None: ...

    def send(self, message: FromServer) -> None: ...

    def turn_away(self, error: DicecupError) -> None: ...


class Phone(Line):
    __slots__ = ("client", "holds", "key", "language")

    def __init__(self, transport: asyncio.Transport, client: str, language: str) -> None:
        super().__init__(transport)
        self.client = client
        self.language = language
        self.key: str | None = None
        self.holds: tuple[list[int], bool] | None = None  # the seats and the host's role, as it was last told

    def deliver(self, text: bytes) -> None:
        self.write(frame(text))

    def send(self, message: FromServer) -> None:
        self.deliver(msgspec.json.encode(message))

    def turn_away(self, error: DicecupError) -> None:
        status, problem = refusal(error, self.language)
        self.send(FromServer(error=problem))
        self.close(_CLOSE_CODES_OF_OUR_OWN + status)
