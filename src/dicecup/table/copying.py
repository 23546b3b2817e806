"""A table again under a new code, for whoever is left with a phone that the table does not know.

Anyone with the code may make one. So it holds only what they could read already, and nothing that is done at it reaches
the table or its club.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from dicecup.errors import DicecupError, Forbidden
from dicecup.table.commands import Sender
from dicecup.table.events import Amended, Checkpoint, Logged, Moved, Shaken
from dicecup.table.rights import require_seated
from dicecup.table.state import Seat, State

MAX_ENTRIES = 20_000


def require_copyable(state: State) -> None:
    if state.table.fixture:
        raise Forbidden("tournament-host")
    if state.version > MAX_ENTRIES:
        raise DicecupError("too-long-to-copy")


def copied(log: Iterable[Logged], state: State, code: str, seat_id: int | None, sender: Sender) -> Iterator[Logged]:
    """The copy's log. The sender hosts it with the names of that seat's phone, and the others are there to be taken."""
    table, running = state.table, state.running
    holder = None if seat_id is None else require_seated(table, seat_id).key
    # Its seed is a secret of the table's, so a game of virtual dice begins again with another.
    begins_again = bool(running and not running.real_dice)
    for version, logged in enumerate(log, 1):
        event, is_void = logged.event, begins_again and version >= state.checkpoint
        if isinstance(event, Checkpoint):
            deal = replace(event.deal, seed=sender.new_seed(), randomness=()) if event.deal and is_void else event.deal
            apart = replace(event.table, code=code, origin=table.first_code, club=None, cut_off=False)
            event = replace(event, table=replace(apart, seed=sender.new_seed(), randomness={}), deal=deal)
        elif isinstance(event, Amended):
            event = replace(event, cut_off=False)
        if not (isinstance(event, Shaken) or (isinstance(event, Moved) and is_void)):
            yield replace(logged, event=event)

    def held(seat: Seat) -> Seat:
        if seat.bot or seat.left:
            return replace(seat, key=None)
        return replace(seat, key=sender.key, ticket=None, unclaimed=seat.unclaimed or seat.key != holder)

    handed = Amended(tuple(map(held, table.seats)), host=sender.key, claim=None, replaced=())
    yield Logged(handed, sender.now, sender.key)
