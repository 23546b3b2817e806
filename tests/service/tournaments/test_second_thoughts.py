"""Taking a draw back, mending a knock-out, tables that cannot play, new links, and the way to the next table."""

import pytest

from dicecup.service.tournaments.links import keyed
from tests.support.direct import Refused
from tests.support.tournaments import DirectTournament, DrawnTable

found = DirectTournament.found


async def knock_out(direct, *losers, **fields):
    cup = await found(direct, 4, **fields)
    await cup.draw()
    await cup.do("end")
    (table,) = await cup.draw()
    for name in losers:
        await table.sweep(name)
    return cup, table


async def order_of(cup):
    return [each["name"] for each in (await cup.ask())["ranking"]]


async def test_a_draw_is_taken_back_until_it_has_a_game_and_the_same_names_draw_the_same(direct):
    cup = await found(direct, rounds=2)
    with pytest.raises(Refused, match="404 no-such-round"):
        await cup.do("undraw")
    before, (old, _) = await cup.ask(), await cup.draw()
    await old.tally(old.players[0])
    for _ in range(2):
        view = await cup.ask("/undraw", {"id": "once", "round": 1})
    assert view | {"version": 0, "now": 0} == before | {"version": 0, "now": 0}
    assert (await old.ask("/onward"))["taken_back"]
    new, _ = await cup.draw()
    assert (new.players, new.code != old.code) == (old.players, True)
    with pytest.raises(Refused, match="409 round-ended"):
        await old.tally(old.players[0])
    await new.sweep(new.players[0])
    with pytest.raises(Refused, match="409 draw-has-games"):
        await cup.do("undraw")
    await cup.do("games", table=1, game=1, loser=None)
    assert (await cup.do("undraw"))["corrections"] == []
    direct.restart()
    assert await cup.ask(method="DELETE") == {"tables": 4}
    assert await direct.store.logs() == []


async def test_what_happened_after_a_draw_that_is_taken_back_counts_for_the_next(direct):
    cup = await found(direct, 4, games=2, cut=2)
    (table,) = await cup.draw()
    for name in ("P3", "P4"):
        await table.sweep(name)
    await cup.draw()
    await cup.do("games", round=1, table=1, game=1, loser="P1")
    await cup.do("end")
    await cup.do("drop-outs", name="P2")
    (trace,) = (await cup.do("undraw"))["corrections"]
    assert (trace["late"], trace["settled"], trace["better"]) == (False, False, ["P3"])
    assert sorted((await cup.draw())[0].players) == ["P1", "P3"]


async def test_a_correction_before_the_cut_is_drawn_says_whom_it_puts_through(direct):
    cup = await found(direct, 4, rounds=2, cut=2)
    await (await cup.draw())[0].sweep("P3")
    (table,) = await cup.draw()

    async def blame(name):
        view = await cup.do("games", round=1, table=1, game=1, loser=name)
        return [view["corrections"][-1][key] for key in ("late", "settled", "better", "worse")]

    assert await blame("P2") == [True, False, [], []]
    await table.sweep("P4")
    assert await blame("P1") == [True, False, ["P2"], ["P1"]]
    assert sorted((await cup.draw())[0].players) == ["P2", "P3"]
    assert await blame("P3") == [True, True, ["P1"], ["P3"]]


async def test_a_struck_knock_out_game_is_entered_again_in_its_place(direct):
    cup, table = await knock_out(direct, "P1", "P2", "P3")
    slot = (await cup.do("games", table=1, game=1, loser=None))["tables"][0]["next_game"]
    await cup.do("games", table=1, game=slot, loser="P1")
    assert await order_of(cup) == ["P4", "P3", "P2", "P1"]
    assert (await table.ask())["tournament"]["done"]
    ranking = (await cup.ask("/export/ranking.csv")).decode().splitlines()
    assert [line.rpartition(",")[2] for line in ranking[1:]] == ["Winner", "Runner-up", "Out", "Out"]


async def test_a_struck_game_that_was_never_played_stays_a_gap_once_the_table_plays_on(direct):
    cup, table = await knock_out(direct, "P1", "P2")
    await cup.do("games", table=1, game=1, loser=None)
    await table.sweep("P3")
    assert (await cup.ask())["tables"][0]["next_game"] == 4


async def test_two_games_are_swapped_and_the_game_under_way_goes_on(direct):
    cup, table = await knock_out(direct, "P1", "P2")
    await table.tally("P3")
    with pytest.raises(Refused, match="409 slot-empty"):
        await cup.do("swaps", table=1, games=[1, 3])
    for _ in range(2):
        view = await cup.ask("/swaps", {"id": "once", "table": 1, "games": [1, 2]})
    assert [(each["game"], each["after"]["loser"]) for each in view["corrections"]] == [(1, "P2"), (2, "P1")]
    direct.restart()
    await table.tally("P3")
    assert await order_of(cup) == ["P4", "P3", "P1", "P2"]
    await cup.do("games", table=1, game=1, loser=None)
    assert (await table.ask())["tournament"]["lives"][str(table.seats["P2"])] == 1


async def test_a_table_with_one_player_left_is_done_until_another_is_back(direct):
    cup = await found(direct, 4, table_size=2, rounds=2, games=2)
    lonely, other = await cup.draw()
    for table in (lonely, other, other):
        await table.sweep(table.players[0])
    assert (await cup.do("drop-outs", name=lonely.players[0]))["can_draw"]
    assert (await lonely.ask())["tournament"]["done"]
    assert not (await cup.do("players", name=lonely.players[0]))["can_draw"]
    assert not (await lonely.ask())["tournament"]["done"]


async def test_whoever_has_dropped_out_loses_no_later_game(direct):
    cup = await found(direct, 4, games=3)
    (table,) = await cup.draw()
    await table.sweep("P1")
    await table.do("start")
    await cup.do("drop-outs", name="P4")
    for game in ({"loser": "P4"}, {"loser": "P1", "halves": ["P4", "P1"]}):
        with pytest.raises(Refused, match="409 had-dropped-out"):
            await cup.do("games", table=1, game=2, **game)
    with pytest.raises(Refused, match="409 had-dropped-out"):
        await table.tally("P4")
    await cup.do("games", table=1, game=1, loser="P4")
    assert await cup.column("losses") == {"P4": 1}


async def test_a_table_that_played_no_game_has_missed_the_round(direct):
    cup = await found(direct, rounds=2)
    busy, idle = await cup.draw()
    await busy.sweep(busy.players[0])
    assert await cup.column("missed") == {}
    await cup.do("end")
    assert await cup.column("charged") == dict.fromkeys(idle.players, 3)
    assert {name for name, place in (await cup.column("place")).items() if place == 1} == set(busy.players[1:])
    await cup.do("games", table=2, game=1, loser=idle.players[0])
    assert await cup.column("missed") == {}


async def test_a_table_knows_its_tournament_and_that_the_organiser_entered_its_game(direct):
    cup = await found(direct, 4, games=2)
    (table,) = await cup.draw()
    await table.do("start")
    assert (await table.do("abandon"))["tournament"]["entered_loser"] is None
    await table.tally("P1")
    await cup.do("games", table=1, game=1, loser="P2")
    seen = (await table.ask())["tournament"]
    assert (seen["id"], seen["entered_loser"]) == (cup.id, table.seats["P2"])


async def test_a_seat_leads_to_its_players_next_table_and_no_other(direct):
    cup = await found(direct, rounds=2)
    table, _ = await cup.draw()
    own, other = table.players[:2]
    await table.join(own)
    await cup.do("end")
    assert await table.ask("/onward", by=own) == {"players": [], "taken_back": False, "over": False}
    codes = {name: (number, each.code) for number, each in enumerate(await cup.draw(), 1) for name in each.players}
    onward = (await table.ask("/onward", by=own))["players"]
    assert [(each["table"], each["code"]) for each in onward[:2]] == [codes[own], (codes[other][0], None)]
    with pytest.raises(Refused, match="409 round-ended"):
        await table.join(other)
    await cup.ask("/links", {})
    assert not any(each["code"] for each in (await table.ask("/onward", by=own))["players"])
    with pytest.raises(Refused, match="404 no-such-tournament"):
        await (await direct.table("Ann")).ask("/onward")


async def test_new_links_end_the_old_ones_and_their_keys_at_every_table_while_players_play_on(direct):
    cup = await found(direct, 4, rounds=2)
    (earlier,) = await cup.draw()
    await earlier.sweep("P1")
    (table,) = await cup.draw()
    await table.join("P1")
    with pytest.raises(Refused, match="403 tournament-look-only"):
        await cup.ask("/links", {}, key=cup.look_key)
    renewed = DirectTournament(direct, **await cup.ask("/links", {"key": "n" * 32}))
    direct.restart()
    for key in (cup.key, cup.look_key):
        with pytest.raises(Refused, match="401 tournament-link"):
            await cup.ask(key=key)
    for old in (earlier, table):
        with pytest.raises(Refused, match="403 not-at-this-table"):
            await old.do("strike", number=1)
    await table.tally("P2", by="P1")
    await DrawnTable(direct, (await renewed.ask())["tables"][0]).tally("P2")
    await DrawnTable(direct, (await renewed.ask("/rounds/1"))["tables"][0]).do("strike", number=1)
    assert await renewed.column("losses") == {"P2": 1}
    assert (await renewed.ask(key=renewed.look_key))["role"] == "look"


async def test_links_that_hold_side_by_side_both_open_the_tables_that_either_draws(direct):
    cup = await found(direct, 4, rounds=2, games=2)
    await cup.draw()
    log, second = await direct.service.tournaments.open(cup.id), DirectTournament(direct, cup.id, "n" * 32, "")

    async def add_a_link(state):
        return keyed(state, log.name, second.key, revoke=False)

    await log.change(add_a_link)
    for drawing in (second, cup):
        for organiser in (cup, second):
            await DrawnTable(direct, (await organiser.ask())["tables"][0]).sweep("P1")
        await drawing.draw()
    assert await cup.column("losses") == {"P1": 4}


async def test_a_game_is_written_only_over_what_its_form_saw(direct):
    cup = await found(direct, 4)
    (table,) = await cup.draw()
    one, other = table.players[:2]
    await table.sweep(one)
    (seen,) = (await cup.ask())["tables"][0]["games"]
    with pytest.raises(Refused, match="409 game-changed"):
        await cup.do("games", table=1, game=1, loser=other, was=None)
    await cup.do("games", table=1, game=1, loser=other, was=seen)
    with pytest.raises(Refused, match="409 game-changed"):
        await cup.do("games", table=1, game=1, loser=None, was=seen)
    assert [game["loser"] for game in (await cup.ask())["tables"][0]["games"]] == [other]
