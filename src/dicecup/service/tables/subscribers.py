"""The phones that follow a table, and what each is told."""

from typing import Protocol

from msgspec import UNSET, Raw, json

from dicecup.errors import DicecupError, TooMany
from dicecup.service.messages import FromServer, Present, You
from dicecup.service.runtime import Runtime
from dicecup.table.make_view import Viewer
from dicecup.table.people import PATIENCE
from dicecup.table.state import State, Table
from dicecup.table.view import View, changes_from

MAX_WATCHERS = 200  # subscribers without one of the table's keys
MAX_CONNECTIONS_A_KEY = 8


class Outlet(Protocol):
    """The transport's end of a link. Neither call may wait, so a phone that has stopped reading holds up nobody."""

    def write(self, message: bytes) -> None: ...

    def close(self, status: int) -> None:
        """Ends the link after what was written. `status` is that of the refusal in the last message."""


class Subscriber(Protocol):
    outlet: Outlet
    key: str | None  # hashed
    holds: tuple[list[int], bool, bool] | None  # its seats, and whether it hosts or was replaced, as last told
    wants_changes: bool  # in place of every view but the first

    def turn_away(self, error: DicecupError) -> None: ...


# Who sent a command, and the command's id.
Asker = tuple[Subscriber, str]


def _encoded(name: str, value: object) -> tuple[dict[str, object], bytes]:
    """A message's one field, to which others can be added without encoding it again; and the message as it stands."""
    fields: dict[str, object] = {name: Raw(json.encode(value))}
    return fields, json.encode(fields)


class Subscribers:
    """`key in subscribers` says whether that key's phone is connected."""

    __slots__ = ("_all", "_present", "_runtime", "_table", "_view", "_viewer")

    def __init__(self, runtime: Runtime) -> None:
        self._all: list[Subscriber] = []
        self._runtime = runtime
        self._viewer = Viewer(runtime.pace)
        self._table: Table | None = None
        self._view: View | None = None  # the last that all were told
        self._present: Present | None = None

    def __len__(self) -> int:
        return len(self._all)

    def __contains__(self, key: object) -> bool:
        return any(subscriber.key == key for subscriber in self._all)

    def admit(self, subscriber: Subscriber, state: State) -> None:
        if state.table.knows(subscriber.key):
            same = [other for other in self._all if other.key == subscriber.key]
            # The oldest is the likeliest to be dead, and its owner must never be kept out by it.
            for other in same[: -MAX_CONNECTIONS_A_KEY + 1]:
                self._all.remove(other)
                other.turn_away(TooMany("too-many-sockets"))
        elif self._presence(state.table).watchers >= MAX_WATCHERS:
            raise TooMany("too-many-watchers", most=MAX_WATCHERS)
        self._all.append(subscriber)
        you = self._news_for(subscriber, state.table)
        self._view = self._viewer.view(state)
        subscriber.outlet.write(json.encode(FromServer(view=self._view, you=you or UNSET)))
        self._present = None
        self._tell_presence(state.table)

    def dismiss(self, subscriber: Subscriber, state: State) -> None:
        if subscriber in self._all:
            self._all.remove(subscriber)
            self._tell_presence(state.table)

    def show(self, state: State, asker: Asker | None = None) -> None:
        """The view is encoded once, and so are its changes."""
        if not self._all:
            return
        before, view = self._view, self._viewer.view(state)
        people_changed, self._table, self._view = state.table is not self._table, state.table, view
        asking, ack = asker or (None, None)
        whole = changes = None
        for subscriber in self._all:
            if subscriber.wants_changes and before:
                fields, message = changes = changes or _encoded("changes", changes_from(before, view))
            else:
                fields, message = whole = whole or _encoded("view", view)
            if people_changed and (you := self._news_for(subscriber, state.table)):
                fields, message = fields | {"you": you}, b""
            if subscriber is asking:
                fields, message = fields | {"ack": ack}, b""
            subscriber.outlet.write(message or json.encode(fields))
        if people_changed:
            self._tell_presence(state.table)

    def tell(self, message: FromServer) -> None:
        encoded = json.encode(message)
        for subscriber in self._all:
            subscriber.outlet.write(encoded)

    def turn_away(self, error: DicecupError) -> None:
        leaving, self._all = self._all, []
        for subscriber in leaving:
            subscriber.turn_away(error)

    def _news_for(self, subscriber: Subscriber, table: Table) -> You | None:
        key, now = subscriber.key, self._runtime.clock()
        holds = [seat.id for seat in table.seats_of(key)], key == table.host, bool(table.former_place(key, now))
        if holds == subscriber.holds:
            return None
        seats, host, replaced = subscriber.holds = holds
        return You(seats, host, now, PATIENCE * self._runtime.pace, replaced)

    def _presence(self, table: Table) -> Present:
        keys = {subscriber.key for subscriber in self._all if subscriber.key}
        seated = table.seated
        known = {table.host, *(seat.key for seat in seated if seat.key)}
        watchers = sum(subscriber.key not in known for subscriber in self._all)
        return Present([seat.id for seat in seated if seat.key in keys], watchers, not self._runtime.store.shared)

    def _tell_presence(self, table: Table) -> None:
        present = self._presence(table)
        if present != self._present:
            self._present = present
            self.tell(FromServer(present=present))
