"""A knock-out from the first draw on, and how many go on from each of its tables."""

import pytest

from tests.support.direct import Refused
from tests.support.tournaments import DirectTournament


async def straight(direct, players, **fields):
    return await DirectTournament.found(direct, players, **{"rounds": 0, "advance": 2, **fields})


async def play_round(cup):
    """At each table, the last in the list of names go out first. Gives each table's size, and how many go on."""
    view = await cup.do("draw")
    for table in view["tables"]:
        leaving = sorted(table["players"], key=lambda name: -int(name[1:]))[: -table["stay"]]
        for game, name in enumerate(leaving, 1):
            await cup.do("games", table=table["number"], game=game, loser=name)
    return [(len(table["players"]), table["stay"]) for table in view["tables"]]


async def test_the_tables_halve_and_those_who_go_out_alike_share_a_place(direct):
    cup = await straight(direct, 16)
    before = await cup.ask()
    assert (before["next"], before["can_arrive"], before["winner"]) == ("knock-out", True, None)
    assert [await play_round(cup) for _ in range(3)] == [[(4, 2)] * 4, [(4, 2)] * 2, [(4, 1)]]
    direct.restart()
    view = await cup.ask()
    assert (view["winner"], view["stages"]) == ("P1", ["knock-out"] * 3)
    assert [each["place"] for each in view["ranking"]] == [1, 2, 3, 4, 5, 5, 7, 7, 9, 9, 9, 9, 13, 13, 13, 13]
    assert [each["last_round"] for each in view["ranking"]] == [3] * 4 + [2] * 4 + [1] * 8
    rows = (await cup.ask("/export/ranking.csv")).decode("utf-8-sig").splitlines()
    assert rows[:2] == ["Place,Name,Last round,Lives left,Schock aus,Status", "1,P1,3,1,0,Winner"]
    assert rows[-1] == "13,P16,1,0,0,Out"


async def test_a_short_table_loses_a_player_too(direct):
    cup = await straight(direct, 7, advance=3)
    assert [await play_round(cup) for _ in range(3)] == [[(4, 3), (3, 2)], [(3, 2), (2, 1)], [(3, 1)]]


async def test_advance_holds_from_the_next_draw_and_null_takes_it_away(direct):
    cup = await straight(direct, 32, advance=None)
    await cup.ask("", {"advance": 2}, "PATCH")
    await cup.ask("", {"name": "Another Cup"}, "PATCH")
    assert await play_round(cup) == [(4, 2)] * 8
    await cup.ask("", {"advance": None}, "PATCH")
    assert await play_round(cup) == [(4, 1)] * 4
    with pytest.raises(Refused, match="409 cut-drawn"):
        await cup.ask("", {"rounds": 1}, "PATCH")


async def test_no_table_can_send_everyone_on(direct):
    with pytest.raises(Refused, match="400 too-many-advance"):
        await straight(direct, 8, advance=4)
    with pytest.raises(Refused, match="400 too-many-advance"):
        await (await straight(direct, 8)).ask("", {"table_size": 2}, "PATCH")


async def test_people_come_and_go_until_the_first_draw_and_again_when_it_is_taken_back(direct):
    cup = await straight(direct, 5)
    await cup.do("drop-outs", name="P5")
    await cup.draw()
    for name in ("P5", "P6"):
        with pytest.raises(Refused, match="409 too-late-to-arrive"):
            await cup.do("players", name=name)
    await cup.do("undraw")
    await cup.do("drop-outs", name="P4")
    for name in ("P5", "P6"):
        await cup.do("players", name=name)
    assert await play_round(cup) == [(3, 2), (2, 1)]
    assert set(await cup.column("place")) == {"P1", "P2", "P3", "P5", "P6"}


async def test_nobody_is_drawn_alone(direct):
    cup = await straight(direct, 2)
    await cup.draw()
    await cup.do("end")
    assert (await cup.do("drop-outs", name="P1"))["winner"] == "P2"
    await cup.do("undraw")
    with pytest.raises(Refused, match="400 tournament-players"):
        await cup.draw()
    await cup.do("players", name="P1")
    assert await play_round(cup) == [(2, 1)]


async def test_a_correction_changes_who_goes_on_until_the_next_draw(direct):
    cup = await straight(direct, 4, table_size=2, advance=1)
    await play_round(cup)
    table = (await cup.ask())["tables"][0]
    winner, loser = sorted(table["players"])
    correction = (await cup.do("games", table=1, game=1, loser=winner))["corrections"][-1]
    assert (correction["better"], correction["worse"], correction["settled"]) == ([loser], [winner], False)
    (final,) = await cup.draw()
    assert loser in final.players
    view = await cup.do("games", round=1, table=1, game=1, loser=loser)
    assert (view["corrections"][-1]["settled"], view["tables"][0]["players"]) == (True, final.players)
