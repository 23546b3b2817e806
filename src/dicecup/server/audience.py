"""The phones that are connected to a table, and what each is told."""

from operator import attrgetter

from msgspec import UNSET, json

from dicecup.games.errors import DicecupError
from dicecup.server.limits import MAX_SOCKETS_A_KEY, MAX_WATCHERS, TooMany
from dicecup.server.messages import FromServer, Present, You
from dicecup.server.options import Options
from dicecup.server.phone import Subscriber
from dicecup.table.people import PATIENCE
from dicecup.table.state import State, Table
from dicecup.table.viewing import Viewer

# The phone that sent a command, and the command's id.
Asker = tuple[Subscriber, str]
_KEY = attrgetter("key")


class Audience:
    __slots__ = ("_alone", "_options", "_present", "_table", "_viewer", "phones")

    def __init__(self, options: Options, alone: bool) -> None:
        """`alone`: no other process has phones at this table."""
        self.phones: list[Subscriber] = []
        self._options = options
        self._alone = alone
        self._viewer = Viewer(options.pace)
        self._table: Table | None = None
        self._present: Present | None = None

    def __contains__(self, key: object) -> bool:
        return key in map(_KEY, self.phones)

    def admit(self, phone: Subscriber, state: State) -> None:
        if state.table.knows(phone.key):
            same = [other for other in self.phones if other.key == phone.key]
            # The oldest is the likeliest to be dead, and its owner must never be kept out by it.
            for other in same[: -MAX_SOCKETS_A_KEY + 1]:
                self.phones.remove(other)
                other.turn_away(TooMany("too-many-sockets"))
        elif self._presence(state.table).watchers >= MAX_WATCHERS:
            raise TooMany("too-many-watchers", most=MAX_WATCHERS)
        self.phones.append(phone)
        you = self._news_for(phone, state.table)
        phone.send(FromServer(view=self._viewer.view(state), you=you or UNSET))
        self._present = None
        self._tell_presence(state.table)

    def dismiss(self, phone: Subscriber, state: State) -> None:
        if phone in self.phones:
            self.phones.remove(phone)
            self._tell_presence(state.table)

    def encode(self, state: State) -> bytes:
        return json.encode(FromServer(view=self._viewer.view(state)))

    def show(self, state: State, asker: Asker | None = None, encoded: bytes | None = None) -> None:
        """The view is encoded once for the whole table."""
        if not self.phones:
            return
        text = encoded or self.encode(state)
        people_changed, self._table = state.table is not self._table, state.table
        for phone in self.phones:
            you = self._news_for(phone, state.table) if people_changed else None
            ack = asker[1] if asker and asker[0] is phone else None
            phone.deliver(_together(text, FromServer(you=you or UNSET, ack=ack or UNSET)) if you or ack else text)
        if people_changed:
            self._tell_presence(state.table)

    def tell(self, message: FromServer) -> None:
        data = json.encode(message)
        for phone in self.phones:
            phone.deliver(data)

    def turn_away(self, error: DicecupError) -> None:
        for phone in self.phones:
            phone.turn_away(error)

    def _news_for(self, phone: Subscriber, table: Table) -> You | None:
        holds = [seat.id for seat in table.seats_of(phone.key)], phone.key == table.host
        if holds == phone.holds:
            return None
        phone.holds = holds
        return You(*holds, now=self._options.clock(), patience=PATIENCE * self._options.pace)

    def _presence(self, table: Table) -> Present:
        keys = {phone.key for phone in self.phones if phone.key}
        seated = table.seated
        known = {table.host, *(seat.key for seat in seated if seat.key)}
        watchers = sum(phone.key not in known for phone in self.phones)
        return Present([seat.id for seat in seated if seat.key in keys], watchers, self._alone)

    def _tell_presence(self, table: Table) -> None:
        present = self._presence(table)
        if present != self._present:
            self._present = present
            self.tell(FromServer(present=present))


def _together(text: bytes, more: FromServer) -> bytes:
    """One frame with the fields of two messages, the first of them already encoded."""
    return b"%s,%s" % (text[:-1], json.encode(more)[1:])
