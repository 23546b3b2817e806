"""Whole tournaments of random sizes, with people coming and going, rounds cut short, and corrections."""

from collections import Counter
from contextlib import suppress

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from dicecup.errors import DicecupError
from dicecup.table.settings import SettingsChange, first_settings
from dicecup.tournament import changes, fold
from dicecup.tournament.corrections import write_game
from dicecup.tournament.draw import next_round, take_back
from dicecup.tournament.events import Drawn, Founded, Logged
from dicecup.tournament.make_views import round_view, view_of
from dicecup.tournament.requests import GameOrder
from dicecup.tournament.state import Penalties, Schedule
from tests.support.tournaments import names

SCHEDULES = st.builds(
    Schedule,
    table_size=st.integers(2, 7),
    rounds=st.integers(0, 3),
    games=st.integers(1, 3),
    cut=st.integers(1, 20),
    lives=st.integers(1, 3),
    minutes=st.just(30),
    points=st.builds(Penalties, st.integers(0, 3), st.integers(0, 3)),
    advance=st.none() | st.integers(1, 6),
).map(lambda schedule: replace(schedule, advance=schedule.advance and min(schedule.advance, schedule.table_size - 1)))


class Evening:
    """Every event goes through its stored form."""

    def __init__(self, players, schedule, chance):
        rules = first_settings(SettingsChange("schock", house={"halves": 2}, dice="tally"))
        self.state = fold.founded(Logged(Founded("Cup", schedule, rules, "seed", "", "", tuple(names(players))), 0))
        self.chance = chance

    def log(self, event):
        if event:
            self.state = fold.after(self.state, msgspec.json.decode(msgspec.json.encode(Logged(event, 0)), type=Logged))

    def draw(self):
        before = view_of(self.state)
        self.log(Drawn(next_round(self.state, 0)))
        view = view_of(self.state)
        due = "in" if before.can_arrive else {"play-off": "tied", "knock-out": "through"}[view.stage]
        seated = [name for table in view.tables for name in table.players]
        assert sorted(seated) == sorted(each.name for each in before.ranking if each.status == due)
        assert view.stage == before.next
        assert not any(table.done for table in view.tables)
        if view.stage == "knock-out" and view.schedule.advance and len(view.tables) > 1:
            assert all(table.stay == min(view.schedule.advance, len(table.players) - 1) for table in view.tables)
        if not view.schedule.rounds:
            assert set(view.stages) == {"knock-out"}
            assert view.round > 1 or len(seated) == len(self.state.present)
        elif view.stage == "knock-out" and "knock-out" not in before.stages:
            assert len(seated) == min(view.schedule.cut, len(self.state.present))
            assert set(seated) == {each.name for each in before.ranking[: len(seated)]}

    def enter(self, round_, table, game, players):
        halves = self.chance.choices(players, k=2)
        feats = {self.chance.choice(players): 1} if self.chance.random() < 0.2 else {}
        self.log(
            write_game(self.state, GameOrder("id", table, game, self.chance.choice(halves), round_, halves, feats))
        )

    def play(self):
        while playing := self.state.playing:
            number = len(self.state.rounds)
            table = round_view(self.state, number).tables[self.chance.choice(playing) - 1]
            players = [name for name in table.players if table.lives.get(name, 1) and name not in table.dropped]
            self.enter(number, table.number, table.next_game, players)
            if self.chance.random() < 0.1:
                self.meddle()

    def meddle(self):
        chance, state = self.chance, self.state
        someone, number = chance.choice(state.players).name, chance.randint(1, len(state.rounds) or 1)
        with suppress(DicecupError):
            match chance.choice(
                ["arrive", "return", "leave", "leave", "end", "strike", "correct", "correct", "undraw"]
            ):
                case "arrive":
                    self.log(changes.arrive(state, f"Late {state.version}"))
                case "return":
                    self.log(changes.arrive(state, someone))
                case "leave":
                    self.log(changes.drop_out(state, someone))
                case "end":
                    self.log(changes.end_round(state))
                case "undraw":
                    self.log(take_back(state))
                case "strike":
                    table = chance.choice(round_view(state, number).tables)
                    self.log(write_game(state, GameOrder("id", table.number, chance.randint(1, 3), None, number)))
                case "correct":
                    table = chance.choice(round_view(state, number).tables)
                    self.enter(number, table.number, chance.randint(1, 3), table.players)

    def check_the_points(self):
        view = view_of(self.state)
        rounds = [
            round_view(self.state, number) for number, stage in enumerate(view.stages, 1) if stage == "qualifying"
        ]
        points, own, charged = view.schedule.points, Counter(), Counter()
        for round_, stored in zip(rounds, self.state.rounds, strict=False):
            left = {self.state.players[heat.players[place]].name for heat in stored.heats for place in heat.missed}
            left |= {name for table in round_.tables if table.done and not table.games for name in table.players}
            cost = {name: 0 for table in round_.tables for name in table.players}
            for game in (game for table in round_.tables for game in table.games):
                cost[game.loser] += points.game
                for name in game.halves:
                    cost[name] += points.half
            for each in view.ranking:
                own[each.name] += cost.get(each.name, 0)
                missed = each.name in left or each.name not in cost
                charged[each.name] += missed * (max(cost.values()) - cost.get(each.name, 0))
        games = sum(len(table.games) for round_ in rounds for table in round_.tables)
        assert sum(own.values()) == games * (2 * points.half + points.game)
        for place, each in enumerate(view.ranking, 1):
            assert (each.points, each.charged) == (own[each.name] + charged[each.name], charged[each.name])
            assert each.place in (place, view.ranking[place - 2].place)


@settings(max_examples=160, derandomize=True, deadline=None)
@given(st.integers(2, 40), SCHEDULES, st.randoms(use_true_random=True))
def test_everyone_is_seated_once_a_round_the_points_add_up_and_there_is_one_winner(players, schedule, chance):
    evening = Evening(players, schedule, chance)
    while evening.state.playing or not view_of(evening.state).winner:
        assert len(evening.state.rounds) < 40
        if not evening.state.playing:
            evening.draw()
            if chance.random() < 0.3:
                evening.meddle()
        evening.play()
        for _ in range(chance.randint(0, 3)):
            evening.meddle()
        evening.check_the_points()
    view = view_of(evening.state)
    assert [each.name for each in view.ranking if each.place == 1] == [view.winner]
    assert [each.name for each in view.ranking if each.status == "winner"] == [view.winner]
    assert not view.can_draw
    in_the_knock_out = [each.last_round for each in view.ranking if each.lives is not None]
    assert in_the_knock_out == sorted(in_the_knock_out, reverse=True)
