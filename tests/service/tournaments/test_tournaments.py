"""Running a tournament: setting it up, its rounds, the cut, the knock-out and the results."""

import asyncio
import csv
import hashlib
import io
import json

import pytest

from tests.support.direct import Refused
from tests.support.tournaments import DirectTournament, DrawnTable, names

found = DirectTournament.found


async def test_48_players_from_the_list_of_names_to_the_winner(direct):
    cup = await found(direct, 48, table_size=6, rounds=3, games=2, cut=12, lives=2)
    stages, view = [], await cup.ask()
    while not view["winner"]:
        tables = await cup.draw()
        for table in tables:
            while not (seen := await table.ask())["tournament"]["done"]:
                await table.sweep(max(seen["players"], key=lambda name: int(name[1:])))
        view = await cup.ask()
        stages.append((view["stage"], len(tables)))
        assert view["stage"] != "qualifying" or view["repeats"] == 0
    assert stages[:3] == [("qualifying", 8)] * 3
    assert [stage for stage in stages if stage[0] == "knock-out"] == [("knock-out", 2), ("knock-out", 1)]
    assert sum(each["points"] for each in view["ranking"]) == 3 * 8 * 2 * 3
    assert [each["place"] for each in view["ranking"][:7]] == [1, 2, 3, 4, 5, 6, 7]
    assert view["winner"] == view["ranking"][0]["name"]
    with pytest.raises(Refused, match="409 tournament-over"):
        await cup.draw()
    direct.restart()
    assert await cup.ask() | {"now": 0} == view | {"now": 0}


async def test_points_then_lost_games_then_feats_and_a_final_is_no_half(direct):
    cup = await found(direct, 6, table_size=6, games=2, cut=2, points={"half": 2, "game": 4})
    (table,) = await cup.draw()
    await table.do("feat", seat=table.seats["P6"])
    await table.tally("P1", "P2", "P1", "P2", "P3", "P3")
    await cup.do("games", table=1, game=2, loser="P2", halves=["P2", "P3"])
    ranking = [(each["name"], each["points"], each["losses"], each["place"]) for each in (await cup.ask())["ranking"]]
    assert ranking == [
        ("P6", 0, 0, 1),
        ("P4", 0, 0, 2),
        ("P5", 0, 0, 2),
        ("P3", 2, 0, 4),
        ("P1", 6, 1, 5),
        ("P2", 8, 1, 6),
    ]
    assert (await cup.ask("", {"points": {"half": 1, "game": 0}}, "PATCH"))["ranking"][4]["name"] == "P1"
    assert await cup.column("place") == {"P6": 1, "P4": 2, "P5": 2, "P3": 4, "P1": 5, "P2": 6}


async def test_a_tie_across_the_cut_is_played_off_and_the_others_are_placed_as_they_went_out(direct):
    cup = await found(direct, 5, table_size=5, cut=3, lives=2)
    (table,) = await cup.draw()
    await table.do("feat", seat=table.seats["P1"])
    await table.sweep("P5")
    assert await cup.column("status") == {"P1": "through", "P2": "tied", "P3": "tied", "P4": "tied", "P5": "out"}
    (play_off,) = await cup.draw()
    assert sorted(play_off.players) == ["P2", "P3", "P4"]
    for _ in range(2):
        await play_off.do("feat", seat=play_off.seats["P2"])
    await play_off.sweep("P2")
    assert await cup.column("points") == {"P5": 3}
    (final,) = await cup.draw()
    for name in ("P1", "P3", "P1"):
        view = await final.sweep(name)
    assert sorted(view["players"]) == ["P3", "P4"]
    assert (await cup.column("lives"), (await cup.ask())["winner"]) == ({"P3": 1, "P4": 2}, None)
    await final.sweep("P3")
    assert await cup.column("place") == {"P4": 1, "P3": 2, "P1": 3, "P2": 4, "P5": 5}
    view = await cup.ask()
    assert (view["winner"], view["feat_prize"]) == ("P4", {"names": ["P2"], "count": 2})


async def test_no_draw_while_a_table_plays_until_the_round_is_ended(direct):
    cup = await found(direct, rounds=2)
    first, second = await cup.draw()
    await first.sweep(first.players[0])
    await second.tally(second.players[0])
    assert [table["done"] for table in (await cup.ask())["tables"]] == [True, False]
    with pytest.raises(Refused, match="409 tables-still-playing"):
        await cup.draw()
    assert (await cup.do("end", round=1))["can_draw"]
    assert (await cup.column("losses"), await cup.column("halves")) == (
        dict.fromkeys([first.players[0], *second.players], 1),
        {first.players[0]: 2},
    )
    await cup.draw()
    with pytest.raises(Refused, match="409 other-round"):
        await cup.do("end", round=1)


async def test_the_clock_starts_with_the_draw_and_can_be_set(start_direct):
    cup = await found(start_direct(clock=lambda: 1000.0), minutes=40)
    assert (await cup.do("draw"))["ends_at"] == 1000 + 40 * 60
    assert (await cup.do("clock", minutes=5))["ends_at"] == 1300
    assert (await cup.do("clock", minutes=None))["ends_at"] is None


async def test_a_late_correction_changes_the_ranking_and_says_if_it_would_have_changed_the_cut(direct):
    cup = await found(direct, 4, games=2, cut=2)
    (table,) = await cup.draw()
    await table.sweep("P3")
    await table.sweep("P4")
    (final,) = await cup.draw()
    harmless = await cup.do("games", round=1, table=1, game=1, loser="P3", halves=["P3", "P4"])
    assert [(each["late"], each["changes_cut"]) for each in harmless["corrections"]] == [(True, False)]
    view = await cup.do("games", round=1, table=1, game=1, loser="P1", halves=["P1", "P1"])
    trace = view["corrections"][-1]
    assert (trace["changes_cut"], trace["better"], trace["worse"]) == (True, ["P3"], ["P1"])
    assert (trace["before"]["loser"], trace["after"]["loser"]) == ("P3", "P1")
    assert await cup.column("points") == {"P1": 3, "P4": 3}
    assert view["tables"][0]["players"] == final.players
    assert [game["loser"] for game in (await table.ask("/tab"))["games"]] == ["P1", "P4"]
    assert [game["by"] for game in (await cup.ask("/rounds/1"))["tables"][0]["games"]] == ["organiser", "table"]


@pytest.mark.parametrize(
    ("game", "refusal"),
    [
        ({"table": 2}, "404 no-such-tournament-table"),
        ({"round": 2}, "404 no-such-round"),
        ({"game": 2}, "400 no-such-slot"),
        ({"loser": "Nobody"}, "400 not-at-that-table"),
        ({"feats": {"Nobody": 1}}, "400 not-at-that-table"),
        ({"halves": ["P2", "P3"]}, "400 tournament-halves"),
        ({"halves": ["P1"]}, "400 tournament-halves"),
    ],
)
async def test_a_game_that_cannot_have_been_is_refused(direct, game, refusal):
    cup = await found(direct, 4)
    await cup.draw()
    with pytest.raises(Refused, match=refusal):
        await cup.do("games", **{"table": 1, "game": 1, "loser": "P1"} | game)


async def test_nobody_loses_more_lives_than_they_have_and_somebody_is_left(direct):
    cup = await found(direct, 3, cut=3)
    await cup.draw()
    await cup.do("end")
    await cup.draw()
    await cup.do("games", table=1, game=1, loser="P1")
    with pytest.raises(Refused, match="409 no-life-left"):
        await cup.do("games", table=1, game=2, loser="P1")
    with pytest.raises(Refused, match="409 still-at-the-table"):
        await cup.do("drop-outs", name="P2")
    assert (await cup.do("games", table=1, game=2, loser="P2"))["winner"] == "P3"
    with pytest.raises(Refused, match="409 too-few-left"):
        await cup.do("games", table=1, game=3, loser="P3")
    assert (await cup.do("games", table=1, game=2, loser=None))["winner"] is None


async def test_arriving_late_and_dropping_out_give_no_advantage(direct):
    cup = await found(direct, 4, rounds=2, games=2, cut=2)
    (table,) = await cup.draw()
    await table.sweep("P1")
    await table.tally("P1", "P2", "P2")
    await cup.do("players", name="Late")
    await cup.do("drop-outs", name="p3")
    await cup.do("renames", name="Late", to="Lotte")
    assert await cup.column("points") == {"P1": 4, "P2": 2, "Lotte": 4}
    assert await cup.column("place") == {"P4": 1, "P2": 2, "P1": 3, "Lotte": 3, "P3": 5}
    (table,) = await cup.draw()
    assert sorted(table.players) == ["Lotte", "P1", "P2", "P4"]
    assert await cup.column("can_come_back") == {}
    for name in ("P3", "Later"):
        with pytest.raises(Refused, match="409 too-late-to-arrive"):
            await cup.do("players", name=name)
    await cup.do("drop-outs", name="P4")
    assert await cup.column("can_come_back") == {"P4": True}
    await cup.do("players", name="P4")
    assert (await cup.column("place"))["P4"] == 1


async def test_the_schedule_changes_only_as_far_as_it_has_not_been_played(direct):
    cup = await found(direct, 4, rounds=3)
    for _ in range(2):
        await cup.draw()
        await cup.do("end")
    with pytest.raises(Refused, match="409 rounds-drawn"):
        await cup.ask("", {"rounds": 1}, "PATCH")
    assert (await cup.ask("", {"rounds": 2, "lives": 3}, "PATCH"))["next"] == "knock-out"
    assert set((await cup.do("draw"))["tables"][0]["lives"].values()) == {3}
    for change in ({"rounds": 3}, {"cut": 2}, {"lives": 1}, {"points": {"half": 0}}):
        with pytest.raises(Refused, match="409 cut-drawn"):
            await cup.ask("", change, "PATCH")


async def test_the_players_link_changes_nothing_and_shows_no_code_and_no_key_is_stored(direct):
    cup = await found(direct)
    tables = await cup.draw()
    secrets = [cup.key, *(table.keys["host"] for table in tables)]
    seen = json.dumps([await cup.ask(path, key=cup.look_key) for path in ("", "/rounds/1")])
    assert not [secret for secret in (*secrets, *(table.code for table in tables)) if secret in seen]
    for path in ("/draw", "/end", "/clock", "/games", "/players", "/drop-outs", "/renames"):
        with pytest.raises(Refused, match="403 tournament-look-only"):
            await cup.ask(path, {"id": "x"}, key=cup.look_key)
    for method in ("PATCH", "DELETE"):
        with pytest.raises(Refused, match="403 tournament-look-only"):
            await cup.ask("", {}, method, key=cup.look_key)
    with pytest.raises(Refused, match="401 tournament-link"):
        await cup.ask(key=tables[0].keys["host"])
    stored = b"".join([entry.body for log in await direct.store.logs() for entry in await direct.store.read(log)])
    assert not [secret for secret in (*secrets, cup.look_key) if secret.encode() in stored]


async def test_founding_and_drawing_count_once_even_if_the_store_fails_half_way(direct, monkeypatch):
    cup = await found(direct, rounds=2, key="k" * 32)
    assert (await found(direct, rounds=2, key="k" * 32)).id == cup.id
    append = direct.store.append

    async def fail_at_the_draw(entries, linked=()):
        direct.store.down = entries[0].kind == "drawn"
        await append(entries, linked)

    with monkeypatch.context() as patch, pytest.raises(Refused, match="503"):
        patch.setattr(direct.store, "append", fail_at_the_draw)
        await cup.ask("/draw", {"id": "first"})
    direct.store.down = False
    direct.restart()
    views = await asyncio.gather(*(cup.ask("/draw", {"id": "first"}) for _ in range(3)))
    await cup.do("end")
    assert [view["round"] for view in (*views, await cup.ask("/draw", {"id": "first"}))] == [1] * 4
    assert len(await direct.store.logs("table/")) == 2
    with pytest.raises(Refused, match="409 id-reused"):
        await cup.ask("/end", {"id": "first"})


@pytest.mark.parametrize(
    ("action", "order", "undoing", "fields"),
    [
        ("drop-outs", {"name": "P1"}, "players", {"name": "P1"}),
        ("renames", {"name": "P1", "to": "P1"}, "renames", {"name": "P1", "to": "Ann"}),
        ("games", {"table": 1, "game": 1, "loser": "P1"}, "games", {"table": 1, "game": 1, "loser": "P2"}),
        ("end", {}, "draw", {}),
    ],
)
async def test_an_order_that_changed_nothing_changes_nothing_when_it_comes_again(
    direct, action, order, undoing, fields
):
    cup = await found(direct, 4, rounds=2)
    await cup.draw()
    await cup.do(action, **order)
    idle = {"id": "idle", **order}
    await cup.ask(f"/{action}", idle)
    view = await cup.do(undoing, **fields)
    direct.restart()
    assert await cup.ask(f"/{action}", idle) | {"now": 0} == view | {"now": 0}


async def test_a_result_whose_answer_is_lost_counts_once(direct):
    cup = await found(direct, 4, games=2)
    (table,) = await cup.draw()
    await table.tally("P1")
    last = await table.command("lost", seat=table.seats["P1"])
    direct.store.lose_answers = True
    with pytest.raises(Refused, match="503"):
        await table.ask("/moves", last, "host")
    direct.store.lose_answers = False
    direct.restart()
    await table.ask("/moves", last, "host")
    assert await cup.column("points") == {"P1": 3}


async def test_the_same_names_and_seed_give_the_same_draw(direct):
    shown = await (await found(direct, 23)).do("draw")
    again = await (await found(direct, 23, seed=shown["seed"])).draw()
    other = await (await found(direct, 23)).draw()
    assert [table["players"] for table in shown["tables"]] == [table.players for table in again]
    assert [table.players for table in other] != [table.players for table in again]


@pytest.mark.parametrize(
    ("players", "refusal"),
    [(["A"], "tournament-players"), (names(513), "tournament-players"), (["Zoë", " ZOË"], "tournament-name-twice")],
)
async def test_a_list_of_names_that_will_not_do(direct, players, refusal):
    with pytest.raises(Refused, match=f"400 {refusal}"):
        await direct.ask("/api/tournaments", {"name": "The Cup", "players": players})


async def test_what_is_left_out_is_as_proposed(direct):
    proposal = await direct.ask("/api/tournaments/proposal", {"players": 48})
    cup = DirectTournament(direct, **await direct.ask("/api/tournaments", {"name": "The Cup", "players": names(48)}))
    view = await cup.do("draw")
    assert (view["schedule"], view["settings"]["dice"], view["has_halves"]) == (proposal["schedule"], "tally", False)
    assert [len(table["players"]) for table in view["tables"]] == proposal["tables"] == [6] * 8


@pytest.mark.parametrize(("game", "house"), [("schock", {"halves": 2}), ("bar-dice", {})])
async def test_games_that_the_table_referees_count_too(direct, game, house):
    cup = await found(direct, 3, cut=2, game=game, dice="virtual", house=house)
    table = DrawnTable(direct, (await cup.do("draw"))["tables"][0])
    view = await table.do("start")
    while not view["over"]:
        view = await table.do("stand" if "stand" in view["legal"] else view["legal"][0])
    assert await cup.column("losses") == {view["loser"]: 1}
    assert sum((await cup.column("halves")).values()) == (2 if game == "schock" else 0)


async def test_the_results_as_sheets_in_which_a_name_stays_text(direct):
    cup = await found(direct, 3, cut=2)
    await cup.do("renames", name="P1", to="=1+1")
    await cup.draw()
    await cup.do("games", table=1, game=1, loser="=1+1", halves=["P2", "=1+1"], feats={"P3": 2})

    async def rows(name):
        data = await cup.ask(f"/export/{name}.csv", key=cup.look_key, language="de")
        return list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=";"))

    assert [row[:6] for row in await rows("ranking")] == [
        ["Platz", "Name", "Punkte", "Verlorene Spiele", "Verlorene Hälften", "Schock aus"],
        ["1", "P3", "0", "0", "0", "2"],
        ["2", "P2", "1", "0", "1", "0"],
        ["3", "'=1+1", "2", "1", "1", "0"],
    ]
    assert (await rows("games"))[1][5:] == ["P2", "'=1+1", "'=1+1", "P3 × 2", "Turnierleitung"]
    import openpyxl

    sheet = openpyxl.load_workbook(io.BytesIO(await cup.ask("/export/ranking.xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in sheet[4][:3]] == [(3, "n"), ("=1+1", "s"), (2, "n")]


async def test_its_tables_are_never_pruned_and_go_with_it(direct):
    cup, other = await found(direct), await direct.table("Ann")
    await cup.draw()
    assert await direct.service.tables.unused_since(direct.now() + 1) == [other.code]
    assert await cup.ask(method="DELETE") == {"tables": 2}
    assert await direct.store.logs() == [f"table/{other.code}"]
    with pytest.raises(Refused, match="404 no-such-tournament"):
        await cup.ask()


async def test_a_phone_draws_as_a_server_does(direct):
    """These tests also run under Pyodide, whose Python is of another version."""
    cup = await found(direct, 43, table_size=6, rounds=3, seed="anchor")
    drawn = []
    for _ in range(3):
        drawn.append([[int(name[1:]) - 1 for name in table.players] for table in await cup.draw()])
        await cup.do("end")
    assert hashlib.sha256(repr(drawn).encode()).hexdigest()[:16] == "f0e0a415e7a593ed"


@pytest.mark.parametrize("odd", ["", "\0", "\ud800", "{name}", "x" * 5000, -1, 10**30, 1.5, None, [], {"\n": 1}])
async def test_an_odd_value_in_any_field_is_taken_or_refused_and_a_refusal_changes_nothing(direct, odd):
    cup = await found(direct, 4, rounds=2)
    await cup.draw()
    orders = {
        "/games": {"table": 1, "game": 1, "round": 1, "loser": "P1", "halves": ["P1", "P2"], "feats": {"P3": 1}},
        "/renames": {"name": "P4", "to": "Other"},
        "/players": {"name": "Late"},
        "/drop-outs": {"name": "P3"},
        "/clock": {"minutes": 5, "round": 1},
    }
    for path, body in orders.items():
        for field in ("id", *body):
            version = (await cup.ask())["version"]
            try:
                await cup.ask(path, {"id": direct.new_id(), **body, field: odd})
            except Refused as refused:
                assert (str(refused)[0], (await cup.ask())["version"]) == ("4", version)
    for field in ("name", "players", "seed", "key", "points", "game", "rules", "house", "cut"):
        try:
            await direct.ask("/api/tournaments", {"name": "Cup", "players": ["A", "B"], field: odd})
        except Refused as refused:
            assert str(refused).startswith("400")


async def test_rounds_that_decide_nothing_come_to_an_end(direct):
    cup = await found(direct, 2, cut=2)
    for _ in range(100):
        await cup.draw()
        await cup.do("end")
    with pytest.raises(Refused, match="429 too-many-rounds"):
        await cup.draw()
    assert (await cup.do("games", table=1, game=1, loser="P1"))["winner"] == "P2"


@pytest.mark.parametrize("number", ["0000000012", "9" * 5_000], ids=["padded", "huge"])
async def test_a_long_number_is_not_taken_for_another_round(direct, number):
    cup = await found(direct, 4)
    await cup.draw()
    with pytest.raises(Refused, match="no-such-round"):
        await cup.ask(f"/rounds/{number}")
