"""A table with no server round it: the pure steps, and a clock that the test sets."""

import itertools

from dicecup.errors import DicecupError
from dicecup.table import fold, seating
from dicecup.table.commands import Command, Sender
from dicecup.table.decide import decide, enact_all
from dicecup.table.due import due_move
from dicecup.table.events import Amended, Logged
from dicecup.table.make_view import view_of
from dicecup.table.play import thrown
from dicecup.table.settings import SettingsChange, first_settings
from dicecup.table.tab import read_history, tab_of

# With one token, the first round of real dice ends the game.
QUICK = {"game": "schock", "house": {"tokens": 1}, "dice": "real"}


class PureTable:
    """Each name is its own phone's key, and the host's is "host". `people` maps a club's names to the present ones."""

    def __init__(self, *names, game="bar-dice", people=None, regulars=(), **settings):
        self.now, self.connected, self.people = 0.0, set(), people or {}
        self._seeds = (f"{number:064x}" for number in itertools.count())
        club = None if people is None else "club/1"
        settings = first_settings(SettingsChange(game=game, **settings))
        self.log = [Logged(seating.open_table("CODE", settings, self.sender("host"), regulars, club), 0.0, "host")]
        self.state = fold.opened(self.log[0], 1)
        for name in names:
            self.join(name)

    def sender(self, key):
        return Sender(key, self.now, self._seeds.__next__, self.connected, person_called=self.people.get)

    def enact(self, event, key=None):
        changes = enact_all(self.state, event, self.sender(key))
        self.log += [change.logged for change in changes]
        self.state, self.shown = changes[-1].state, [change.state for change in changes]
        return self.view

    def join(self, name, by=None):
        seat = seating.join(self.state, name, self.sender(by or name))
        self.enact(Amended((seat,)), by or name)
        return seat.id

    def do(self, move, by="host", **fields):
        command = Command("id", move, **{"version": self.state.version} | fields)
        return self.enact(decide(self.state, command, self.sender(by)), by)

    def set(self, **settings):
        return self.do("set", settings=SettingsChange(**settings))

    def refusal(self, move, by="host", **fields):
        try:
            self.do(move, by, **fields)
        except DicecupError as error:
            return error.code
        return None

    def lose(self, loser):
        """A whole game under `QUICK`."""
        self.do("start", seat=self.seat(loser).id)
        self.do("call 221 in 1")
        while not self.view.over:
            self.do("call 653 in 1")
        return self.view

    def wait_for_the_table(self):
        """Lets the bot or the timer that is due make its move."""
        due = due_move(self.state, 1.0)
        self.now = due.at
        return self.enact(thrown(self.state.match, self.state.match.game.legal[0], due.by))

    def seat(self, name):
        return next(seat for seat in self.state.table.seats if seat.name == name)

    @property
    def view(self):
        return view_of(self.state)

    @property
    def tab(self):
        return tab_of(self.state, read_history(self.log))

    @property
    def owed(self):
        return {line.name: line.owes for line in self.tab.people if line.owes}
