"""What a phone can ask of a table."""

from collections.abc import Callable, Container
from typing import Annotated, Literal

from msgspec import Meta, Struct

from dicecup.table.settings import SettingsChange, Word

BotLevel = Literal["easy", "regular", "best"]
CommandId = Annotated[str, Meta(min_length=1, max_length=200)]
Hex = Annotated[str, Meta(pattern=r"^(?:[0-9a-f]{2}){1,32}$(?!\n)")]


class Command(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A move of the game, or one of the table's own moves with the fields that it needs."""

    id: CommandId
    move: Word
    version: int | None = None
    after: Annotated[CommandId | None, Meta(description="In place of `version`: the previous command's id.")] = None
    dice: Annotated[list[int], Meta(max_length=32)] | None = None
    seat: int | None = None
    name: str | None = None
    order: Annotated[list[int], Meta(max_length=64)] | None = None
    without: Annotated[list[int], Meta(max_length=64)] | None = None
    settings: SettingsChange | None = None
    number: int | None = None
    commitment: Hex | None = None
    randomness: Hex | None = None
    reason: str | None = None
    waited: Annotated[float, Meta(ge=0, le=10**9, description="Seconds since a tally's entry was tapped.")] = 0


class Joining(Struct, frozen=True, forbid_unknown_fields=True):
    """Takes a new seat by `name`, seats a `bot`, or takes over the seat of a `ticket`."""

    name: str | None = None
    bot: BotLevel | None = None
    ticket: Word | None = None
    key: str | None = None


class Sender(Struct, frozen=True):
    """Who asks, and what the world outside the table is like at that moment."""

    key: str | None  # hashed; None for the table's own bots and timers
    now: float
    new_seed: Callable[[], str]
    connected: Container[str | None] = ()  # the keys whose phones are
    pace: float = 1.0  # scales every wait
    # At a club's table, the present name of whoever in the club has or had a name.
    person_called: Callable[[str], str | None] = lambda name: None
