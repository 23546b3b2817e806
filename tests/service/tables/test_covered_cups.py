"""Nobody sees a covered throw early: two tables that differ only under one cup say the same until it is lifted."""

import asyncio
import json
import math
import random
from unittest.mock import patch

import pytest

from dicecup import read_record
from dicecup.games.catalogue import RULEBOOKS
from dicecup.service.operations import OPERATIONS
from dicecup.table import play
from dicecup.table.fair import commitment_to, fair_dice
from tests.support.clock import NOW
from tests.support.direct import Refused
from tests.support.schock_games import random_house

COVERS = next(rule.values[1:] for rule in RULEBOOKS["schock"].house_rules if rule.name == "cover")
SEED, OTHER_SEED = "1" * 64, "2" * 64
PATHS = [
    path.removeprefix("/api/tables/{code}").replace("{number}", "1")
    for path in (each.signature.path for each in OPERATIONS if each.signature.method == "GET")
    if path.startswith("/api/tables/{code}")
]


def towards_a_cover(view):
    """The moves that do not end a turn in the open, if there are any."""
    turn = view["game"]["turn"]
    is_last = turn["throws"] + 1 == turn["limit"]
    return [move for move in view["legal"] if "covered" in move or not (is_last or move == "stand")] or view["legal"]


class FirstRound:
    """Notes all that a table says: to its television, to a player's phone, and in answer to every route that reads.

    Whatever its `seed`, its dice are those of `SEED`, but each is one higher from draw number `differs_from` on.
    """

    def __init__(self, seed, differs_from=math.inf):
        self._seed, self._differs_from = seed, differs_from
        self._said, self._said_before_draw, self._phones = [], {}, []

    async def play(self, start_direct, settings, choices):
        direct = start_direct(clock=lambda: NOW, new_seed=lambda: self._seed)
        self._table = table = await direct.table("Anna", "Ben", "Cem", game="schock", coach=True, **settings)
        for level in ("best", "regular"):
            await table.ask("/seats", {"name": level, "bot": level}, "host")
        self._phones = [await table.phone(), await table.phone("Anna", changes=True)]
        self._always_running = asyncio.all_tasks()
        with patch.object(play, "fair_dice", self._dice):
            await table.do("start", seat=choices.randint(1, 3))
            while (view := await self._at_rest())["game"]["round"] == 1 and not view["over"]:
                for path in PATHS:
                    await self._note(table.ask(path, by=view["to_move"]))
                await self._note(table.do("undo", view["to_move"]))
                await self._note(table.do(choices.choice(towards_a_cover(view)), view["to_move"]))
        return read_record(await table.ask("/record")).game

    def said_before(self, draw):
        texts = (json.dumps(each, default=bytes.decode) for each in self._said[: self._said_before_draw[draw]])
        return [text.replace(self._table.code, "CODE").replace(commitment_to(self._seed), "HASH") for text in texts]

    def _dice(self, seed, randomness, draw, count):
        self._listen()
        self._said_before_draw[draw] = len(self._said)
        faces = fair_dice(SEED, (), draw, count)
        return tuple(sorted(face % 6 + 1 for face in faces)) if draw >= self._differs_from else faces

    async def _at_rest(self):
        """The view, once the bots and the coach have had their say."""
        while busy := asyncio.all_tasks() - self._always_running:
            await asyncio.wait(busy)
        self._listen()
        return await self._table.ask()

    def _listen(self):
        self._said += [message for phone in self._phones for message in phone.heard()]

    async def _note(self, request):
        try:
            self._said.append(await request)
        except Refused as refused:
            self._said.append([str(refused), refused.__notes__])


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize(
    "cover", [pytest.param(cover, marks=[] if cover == "free-last" else pytest.mark.slow) for cover in COVERS]
)
async def test_nothing_that_a_table_says_or_does_depends_on_a_cup_before_it_is_lifted(start_direct, cover, together):
    case = f"{cover} {together}"
    has_a_third_throw = {"loading": "off"} if cover == "third" else {}
    settings = {"house": random_house(case, cover=cover, **has_a_third_throw), "together": together}
    one = FirstRound(SEED)
    game = await one.play(start_direct, settings, random.Random(case))
    moves = [step.move for step in game.past.rounds[0].steps]
    draws = [step for step in game.past.rounds[0].steps if step.thrown]
    lifts = [draw for draw, step in enumerate(draws) if step.move == "lift"]
    assert moves[-len(lifts) :] == ["lift" for move in moves if move.endswith("covered")]

    cup = random.Random(case).choice(lifts)
    other = FirstRound(OTHER_SEED, differs_from=cup)
    other_game = await other.play(start_direct, settings, random.Random(case))
    assert [step for step in other_game.steps if step.thrown][cup] != draws[cup]
    assert one.said_before(cup) == other.said_before(cup)
    assert any('"odds"' in text for text in one.said_before(cup))
