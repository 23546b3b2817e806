"""A tournament's table and the tournament keep one score card, and nobody at the table can spoil it."""

import random
from contextlib import suppress

import pytest

from dicecup.table.tally import JUST_ENDED
from tests.support.direct import Refused
from tests.support.tournaments import DirectTournament


async def one_table(direct, **fields):
    """P1 has claimed their seat."""
    cup = await DirectTournament.found(direct, 4, **fields)
    (table,) = await cup.draw()
    await table.join("P1")
    return cup, table


async def final_table(direct, **fields):
    cup, _ = await one_table(direct, **fields)
    await cup.do("end")
    (table,) = await cup.draw()
    await table.join("P1")
    return cup, table


async def test_it_stops_after_its_games_and_a_slip_can_be_undone_until_the_round_is_over(direct):
    cup, table = await one_table(direct, rounds=2)
    assert (await table.sweep("P2", by="P1"))["tournament"]["done"]
    for move in ("start", "lost"):
        with pytest.raises(Refused, match="409 table-done"):
            await table.do(move, "P1", seat=1)
    await table.do("undo", "P1")
    assert (await cup.column("points"), (await cup.ask())["can_draw"]) == ({}, False)
    await table.tally("P3", "P3", by="P1")
    await cup.draw()
    for move in ("undo", "start", "lost", "feat"):
        with pytest.raises(Refused, match="409 round-ended"):
            await table.do(move, seat=1)
    with pytest.raises(Refused, match="403 host-only"):
        await table.do("strike", "P1", number=1)
    assert await cup.column("points") == {"P2": 1, "P3": 2}


@pytest.mark.parametrize("halves", [1, 2])
async def test_the_feat_that_decided_its_last_game_can_be_entered_after_it(direct, halves):
    cup, table = await one_table(direct, games=2, house={"halves": halves})
    await table.tally(*["P2"] * halves, *["P3"] * halves)
    points = await cup.column("points")
    view = await table.do("feat", "P1", seat=table.seats["P4"])
    assert (view["loser"], view["tournament"]["played"]) == ("P3", 2)
    assert (await cup.column("feats"), await cup.column("points")) == ({"P4": 1}, points)


async def test_a_feat_just_after_a_game_counts_in_it_and_is_undone_alone(direct):
    cup, table = await one_table(direct, games=2)
    await table.sweep("P2")
    await table.do("bought", number=1)
    view = await table.do("feat", seat=table.seats["P4"])
    assert (view["game"]["number"], view["loser"], await cup.column("feats")) == (1, "P2", {"P4": 1})
    direct.restart()
    view = await table.do("undo")
    assert (view["loser"], view["game"]["bought"], view["tournament"]["played"]) == ("P2", True, 1)
    assert (await cup.column("feats"), await cup.column("losses")) == ({}, {"P2": 1})
    assert [game["bought"] for game in (await table.ask("/tab"))["games"]] == [True]
    direct.skip(JUST_ENDED)
    view = await table.do("feat", seat=table.seats["P4"])
    assert (view["game"]["number"], view["over"], await cup.column("feats")) == (2, False, {})


async def test_a_feat_of_someone_who_has_just_gone_out_counts_for_the_prize(direct):
    cup, table = await final_table(direct)
    await table.sweep("P2")
    await table.do("feat", seat=table.seats["P2"])
    assert (await cup.ask())["feat_prize"] == {"names": ["P2"], "count": 1}


async def test_a_game_that_the_organiser_cut_short_hides_no_other(direct):
    cup, table = await one_table(direct, games=3, dice="real")
    await table.do("start")
    await cup.do("games", table=1, game=1, loser="P2")
    await table.do("start")
    assert await table.ask("/games/2/record")
    for path in ("/games/1/record", "/games/1/review"):
        with pytest.raises(Refused, match="404 no-such-game"):
            await table.ask(path)


async def test_a_strike_that_ends_the_game_under_way_is_on_the_tab(direct):
    _, table = await final_table(direct)
    await table.sweep("P2")
    await table.tally("P3")
    assert (await table.do("strike", number=1))["game"]["phase"] == "abandoned"
    assert [(game["loser"], game["struck"]) for game in (await table.ask("/tab"))["games"]] == [
        ("P2", True),
        (None, False),
    ]


@pytest.mark.parametrize(
    ("move", "fields", "refusal"),
    [
        ("rename", {"seat": 1, "name": "Other"}, "tournament-seats"),
        ("sit-out", {"seat": 1}, "tournament-seats"),
        ("leave", {"seat": 1}, "tournament-seats"),
        ("start", {"without": [1]}, "tournament-seats"),
        ("set", {"settings": {"house": {"halves": 1}}}, "tournament-rules"),
        ("set", {"settings": {"dice": "real"}}, "tournament-rules"),
        ("set", {"settings": {"coach": True}}, "tournament-rules"),
    ],
)
async def test_not_even_the_host_changes_who_plays_or_the_rules(direct, move, fields, refusal):
    _, table = await one_table(direct)
    with pytest.raises(Refused, match=f"403 {refusal}"):
        await table.do(move, **fields)


async def test_nobody_joins_takes_over_or_deletes_it(direct):
    _, table = await one_table(direct, dice="virtual")
    await table.do("start")
    for attempt, refusal in [
        (lambda: table.join("Stranger"), "not-drawn-here"),
        (lambda: table.join("Robot", by="host", bot="best"), "not-drawn-here"),
        (lambda: table.do("take-over", "P1"), "tournament-host"),
        (lambda: table.ask("/claims", {"seat": table.seats["P1"]}), "seat-link-needed"),
        (lambda: table.ask("/copies", {}), "tournament-host"),
        (lambda: table.do("hand-over", seat=table.seats["P1"]), "tournament-host"),
        (lambda: table.do("abandon", "P1"), "host-only"),
        (lambda: table.ask(by="host", method="DELETE"), "tournament-table-stays"),
    ]:
        with pytest.raises(Refused, match=f"403 {refusal}"):
            await attempt()


async def test_a_stand_in_is_no_way_out_of_the_next_game(start_direct):
    _, table = await one_table(start_direct(pace=100.0), dice="virtual")
    await table.do("start")
    await table.do("stand-in", "P1", seat=table.seats["P1"])
    await table.do("abandon")
    assert len((await table.do("start"))["game"]["players"]) == 4


async def test_the_organiser_enters_the_game_of_a_lost_phone_and_it_cannot_count_again(direct):
    cup, table = await one_table(direct, games=2)
    phone = await table.phone("P1")
    await table.tally("P2", by="P1")
    late = await table.command("lost", seat=table.seats["P2"])
    view = await cup.do("games", table=1, game=1, loser="P2", halves=["P2", "P2"])
    assert view["corrections"] == []
    await phone.hear("view", lambda view: view["tournament"]["played"] == 1)
    with pytest.raises(Refused, match="409 moved-on"):
        await table.ask("/moves", late, "P1")
    await table.join("P3")
    card = (await table.sweep("P4", by="P3"))["tournament"]
    assert (card["done"], card["losses"]) == (True, {str(table.seats[name]): 1 for name in ("P2", "P4")})
    assert await cup.column("points") == {"P2": 3, "P4": 3}


async def test_no_undo_reaches_past_a_correction(direct):
    cup, table = await one_table(direct)
    await table.sweep("P2")
    await cup.do("games", table=1, game=1, loser="P3")
    for move in ("undo", "strike"):
        with pytest.raises(Refused, match="400 corrected-by-the-organiser"):
            await table.do(move, number=1)


async def test_a_game_that_is_struck_at_the_table_leaves_a_trace_and_is_played_again(direct):
    cup, table = await one_table(direct)
    await table.sweep("P2")
    await table.do("strike", number=1)
    assert [(each["before"]["loser"], each["after"]) for each in (await cup.ask())["corrections"]] == [("P2", None)]
    await table.do("restore", number=1)
    assert await cup.column("losses") == {"P2": 1}
    await table.do("strike", number=1)
    await table.sweep("P3")
    with pytest.raises(Refused, match="409 game-replayed"):
        await table.do("restore", number=1)
    assert await cup.column("losses") == {"P3": 1}


async def test_a_strike_after_the_cut_says_whom_it_would_have_helped(direct):
    cup, table = await one_table(direct, cut=3)
    await table.sweep("P2")
    await cup.draw()
    await table.do("strike", number=1)
    (trace,) = (await cup.ask())["corrections"]
    assert (trace["late"], trace["better"], trace["worse"]) == (True, ["P2"], ["P1", "P3", "P4"])
    assert await cup.column("points") == {}


async def test_it_plays_on_without_someone_who_has_not_come_and_that_costs_them_the_round(direct):
    cup, table = await one_table(direct, games=2, rounds=2)
    for name in ("P3", "P4"):
        await cup.do("drop-outs", name=name)
    await cup.do("players", name="P3")
    assert sorted((await table.sweep("P2"))["game"]["players"]) == ["P1", "P2", "P3"]
    assert (await cup.ask())["tables"][0]["dropped"] == ["P4"]
    await cup.do("players", name="P4")
    assert len((await table.tally("P1", "P4", "P1"))["game"]["players"]) == 4
    assert (await cup.column("points"), await cup.column("charged")) == ({"P1": 2, "P2": 3, "P4": 3}, {"P4": 2})
    assert await cup.column("games") == {"P1": 2, "P2": 2, "P3": 2, "P4": 1}
    assert (await cup.ask())["tables"][0]["dropped"] == []


async def test_its_seats_can_be_claimed_days_after_the_draw(direct):
    _, table = await one_table(direct)
    direct.skip(5 * 24 * 3600)
    await table.join("P2")
    assert [seat["name"] for seat in (await table.ask())["seats"] if seat.get("unclaimed")] == [
        name for name in table.players if name in ("P3", "P4")
    ]


async def test_who_has_no_life_left_plays_no_more_but_may_keep_the_score(direct):
    _, table = await final_table(direct)
    await table.sweep("P1", by="P1")
    with pytest.raises(Refused, match="403 tournament-seats"):
        await table.do("sit-in", "P1", seat=table.seats["P1"])
    assert "P1" in (await table.do("undo", "P1"))["players"]
    await table.tally("P1", by="P1")
    assert sorted((await table.tally("P2", by="P1"))["game"]["players"]) == ["P2", "P3", "P4"]


@pytest.mark.parametrize("seed", range(8))
async def test_whatever_the_table_and_the_organiser_do_they_keep_the_same_card(direct, seed):
    chance = random.Random(seed)
    cup, table = await (final_table if seed % 2 else one_table)(
        direct, games=4, lives=2, house={"halves": 1 + seed // 4}
    )
    accepted = 0
    for _ in range(120):
        name, number = chance.choice(table.players), chance.randint(1, 5)
        move = chance.choice(["lost"] * 5 + ["undo"] * 3 + ["feat", "start", "abandon", "strike", "restore", "write"])
        with suppress(Refused):
            if move == "write":
                await cup.do("games", table=1, game=number, loser=chance.choice([name, None]))
            else:
                await table.do(move, seat=table.seats[name], number=number)
            accepted += 1
        if chance.random() < 0.2:
            direct.restart()
        theirs, (ours,) = (await table.ask())["tournament"], (await cup.ask())["tables"]
        assert (theirs["played"], theirs["done"]) == (len(ours["games"]), ours["done"])
        assert list(theirs["lives"].values()) == list(ours["lives"].values())
        assert len({game["game"] for game in ours["games"]}) == len(ours["games"])
        assert await table.ask("/tab")
    assert accepted > 20
