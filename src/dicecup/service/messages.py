"""What goes over a table's live link, beside commands and the view; and how any message is read."""

from typing import Any, TypeVar

import msgspec
from msgspec import UNSET, Struct, UnsetType

from dicecup.service.refusals import Problem
from dicecup.service.wrong_values import wrong_value
from dicecup.solver import MoveOdds, Why
from dicecup.table.view import View

Message = TypeVar("Message")


class Hello(Struct, forbid_unknown_fields=True):
    """The client's first message. Without a key it watches. With `changes`, only its first view is whole."""

    key: str | None = None
    changes: bool = False


class Ping(Struct):
    ping: int | float | str


class You(Struct, omit_defaults=True):
    """What this key holds. `now` is the server's clock; after `patience` seconds anyone may call a stand-in.

    A key that was `replaced` can take its place back.
    """

    seats: list[int]
    host: bool
    now: float
    patience: float
    replaced: bool = False


class Present(Struct):
    """The seats whose phones are connected. Where several processes serve, each knows its own: `complete` is false."""

    seats: list[int]
    watchers: int
    complete: bool


class LiveOdds(Struct):
    """The coach's word on the position that the table had at `version`."""

    version: int
    method: str
    lose: dict[str, float]
    moves: list[MoveOdds]
    why: Why | None


class FromServer(Struct):
    """`changes` has the fields to replace in the last view, and under `game` those to replace in its game."""

    view: View | UnsetType = UNSET
    changes: dict[str, Any] | UnsetType = UNSET
    you: You | UnsetType = UNSET
    ack: str | UnsetType = UNSET
    error: Problem | UnsetType = UNSET
    present: Present | UnsetType = UNSET
    odds: LiveOdds | UnsetType = UNSET
    pong: int | float | str | UnsetType = UNSET


def parse(data: bytes | str, kind: type[Message]) -> Message:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise wrong_value(error, data) from None
