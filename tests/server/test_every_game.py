"""Every game of the catalogue, at every kind of table, with only the fields that a program has to give."""

import asyncio
import random

import pytest

from dicecup import read_records
from dicecup.games.catalogue import RULEBOOKS
from dicecup.table.fair import first_unfair_step
from tests.support.direct import DirectTable, direct, start_direct  # noqa: F401
from tests.support.tournaments import DirectTournament, names

pytestmark = pytest.mark.parametrize("game", RULEBOOKS)


async def play_out(table, chance):
    """One game, by the host's key."""
    view = await table.ask()
    if view["settings"]["dice"] != "tally":
        view = await table.do("start")
    while True:
        if view["settings"]["dice"] == "tally":
            seats = [seat["seat"] for seat in view["seats"] if seat["name"] in view["players"]]
            view = await table.do("lost", seat=chance.choice(seats))
        elif view["game"].get("calls"):
            view = await table.do(chance.choice(view["game"]["calls"])["move"])
        elif view["game"]["real_dice"]:
            view = await table.do("roll", dice=[chance.randint(1, 6)])
        else:
            view = await table.do(chance.choice(view["legal"]))
        if view["over"]:
            return view


@pytest.mark.slow
@pytest.mark.parametrize("together", [False, True])
async def test_bots_play_it_with_the_coach_on_and_it_has_a_review_and_fair_dice(direct, game, together):  # noqa: F811
    table = await direct.table(game=game, coach=True, together=together)
    for level in ("easy", "regular", "best"):
        await table.ask("/seats", {"bot": level}, "host")
    phone = await table.phone("host")
    await table.do("start")
    async with asyncio.timeout(100):
        assert sum((await phone.hear("odds"))["odds"]["lose"].values()) == pytest.approx(1)
        await phone.hear("view", lambda view: view["over"])
    (record,) = read_records((await table.ask("/record")).decode())
    assert first_unfair_step(record.game, record.proof) is None
    assert (await table.ask("/games/1/review"))["method"]


@pytest.mark.parametrize("dice", ["virtual", "real", "tally"])
async def test_a_club_books_it(direct, game, dice):  # noqa: F811
    club = await direct.club(game=game)
    table = await club.table("Anna", "Ben", "Cleo")
    await table.do("set", settings={"dice": dice})
    view = await play_out(table, random.Random(0))
    assert view["game"]["game"] == game
    assert await club.tally() == {name: (1, int(name == view["loser"])) for name in view["players"]}


@pytest.mark.parametrize(
    ("dice", "players", "size", "cut"),
    [
        ("tally", 2, 2, 2),
        ("tally", 3, 2, 1),
        ("tally", 7, 4, 9),
        ("tally", 13, 3, 5),
        ("real", 3, 4, 2),
        ("virtual", 3, 4, 2),
    ],
)
async def test_a_tournament_of_it_finds_one_winner(direct, game, dice, players, size, cut):  # noqa: F811
    schedule = {"table_size": size, "rounds": 2, "games": 1, "points": {"half": 1, "game": 2}, "cut": cut, "lives": 1}
    body = {"name": "Cup", "players": names(players), "game": game, "rules": "classic", "dice": dice, **schedule}
    cup, chance = DirectTournament(direct, **await direct.ask("/api/tournaments", body)), random.Random(0)
    while (view := await cup.ask())["winner"] is None:
        for drawn in (await cup.do("draw"))["tables"]:
            table = DirectTable(direct, drawn["code"], drawn["key"])
            while not (await play_out(table, chance))["tournament"]["done"]:
                pass
    first, *others = view["ranking"]
    assert (first["name"], first["place"], len(others)) == (view["winner"], 1, players - 1)
    assert all(each["place"] > 1 and each["points"] == 2 * each["losses"] for each in others)
