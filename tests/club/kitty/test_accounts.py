"""Whatever is done to a club, its kitty adds up, and an export carries it over whole."""

from collections import Counter
from contextlib import suppress
from datetime import date

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from msgspec.structs import replace

from dicecup.club import changes, events
from dicecup.club.kitty import kitty_changes
from dicecup.club.kitty.accounts import accounts, lines
from dicecup.club.nights import Period
from dicecup.club.undoing import undo
from dicecup.errors import DicecupError
from tests.support.clubs import NOW
from tests.support.moving_club import MovingClub

NIGHTS = [date(2026, 5, 1), date(2026, 5, 8)]
names, nights = st.sampled_from("ABCDEF"), st.sampled_from(NIGHTS)
players, cents, numbers = st.lists(names, min_size=2, max_size=3, unique=True), st.integers(1, 999), st.integers(1, 4)


class Treasurer(RuleBasedStateMachine):
    """Beside the club, it keeps what each game cost on its day and each booking that stands, with no names."""

    def __init__(self):
        super().__init__()
        self.club, self.now = MovingClub(fines=events.Fines("EUR", 300, 50, 500)), NOW
        self.club.log(*(events.Listed(name, True) for name in "ABCD"))
        self.prices, self.sums, self.struck = {}, {}, set()

    def attempt(self, change, *arguments, **more):
        self.now += 1
        with suppress(DicecupError):
            self.club.log(*change(self.club, self.now, *arguments, **more))
            return True

    @rule(game=cents, half=cents, absent=cents | st.just("average"))
    def set_prices(self, game, half, absent):
        self.club.log(events.Configured(replace(self.club.settings, fines=events.Fines("EUR", game, half, absent))))

    @rule(who=players, night=nights, other=st.integers(0, 2))
    def play(self, who, night, other):
        halves = [who[0], who[other]] if other < 2 else []
        if self.attempt(changes.enter, str(self.now), who, who[0], night, halves=halves):
            self.prices[max(self.club.results)] = self.club.settings.fines

    @rule(number=numbers, who=st.none() | players, night=st.none() | nights, struck=st.booleans())
    def correct(self, number, who, night, struck):
        self.attempt(changes.correct, number, players=who, loser=who and who[0], night=night, struck=struck)

    @rule(name=names, kind=st.sampled_from(["fine", "payment"]), amount=cents, night=nights)
    def book(self, name, kind, amount, night):
        if self.attempt(kitty_changes.book, str(self.now), name, kind, amount, night):
            self.sums[max(self.club.kitty.bookings)] = amount if kind == "fine" else -amount

    @rule(number=numbers, struck=st.booleans())
    def strike(self, number, struck):
        if self.attempt(kitty_changes.strike, number, struck):
            self.struck = self.struck | {number} if struck else self.struck - {number}

    @rule(night=nights, change=st.sampled_from([kitty_changes.close_night, kitty_changes.reopen_night]))
    def close(self, night, change):
        self.attempt(change, night)

    @rule(night=nights, name=names, excused=st.booleans())
    def excuse(self, night, name, excused):
        self.attempt(kitty_changes.excuse, night, name, excused)

    @rule(name=names, to=names)
    def rename(self, name, to):
        before = accounts(self.club, Period()).owes
        self.attempt(lambda club, now: changes.rename(club, name, to))
        assert accounts(self.club, Period()).owes == before

    @rule(name=names, into=names, at_once=st.booleans())
    def merge(self, name, into, at_once):
        before, deeds = accounts(self.club, Period()), len(self.club.history)
        self.attempt(lambda club, now: changes.merge(club, name, into, now))
        if at_once and len(self.club.history) > deeds:
            self.attempt(undo, deeds + 1)
            assert accounts(self.club, Period()) == before

    @rule(number=numbers)
    def unmerge(self, number):
        self.attempt(undo, number)

    @invariant()
    def the_balances_are_the_sum_of_the_bookings(self):
        club, summed = self.club, Counter()
        standing = [line for line in lines(club, Period()) if not line.struck]
        for line in standing:
            summed[line.name] += -line.cents if line.kind == "payment" else line.cents
        kitty = accounts(club, Period())
        assert Counter({person.name: person.owes for person in kitty.people}) == summed
        assert Counter({p.name: p.carried + p.owes for p in accounts(club, Period(NIGHTS[1])).people}) == summed
        games = [(self.prices[result.id], len(result.outcome.halves)) for result in club.counted(Period())]
        absences = [line for line in standing if line.kind == "absent"]
        assert len({(line.night, line.name) for line in absences}) == len(absences)
        assert kitty.owes == (
            sum(prices.game + prices.half * halves for prices, halves in games)
            + sum(amount for number, amount in self.sums.items() if number not in self.struck)
            + sum(line.cents for line in absences)
        )

    @invariant()
    def everyone_in_a_game_is_found_by_their_name(self):
        games = Counter(person for result in self.club.counted(Period()) for person in result.outcome.players)
        assert Counter({person: person.games for person in self.club.people}) == games
        assert all(self.club.people.find(person.name) is person for person in games)

    def teardown(self):
        other, file = MovingClub(), self.club.export()
        other.restore(file)
        assert (accounts(other, Period()), other.games()) == (accounts(self.club, Period()), self.club.games())
        assert other.restore(file).events == self.club.restore(other.export()).events == []


TestTreasurer = Treasurer.TestCase
TestTreasurer.settings = settings(max_examples=60, stateful_step_count=40, deadline=None, derandomize=True)
