"""Halves, rankings, and two scorekeepers at one book, through the service's operations."""

import pytest

from dicecup import Cup, new_game, write_record
from dicecup.club import events
from dicecup.club.links import keyed
from dicecup.club.settings import Settings
from tests.support.direct import QUICK, DirectClub, Refused

GAME = {"id": "x", "players": ["Anna", "Ben", "Cem"], "loser": "Anna", "night": "2026-01-15"}


async def figures(club, *names):
    return {
        person["name"]: tuple(person[name] for name in names) for person in (await club.ask("/standings"))["people"]
    }


async def test_standings_count_halves_sweeps_and_nights_and_rank_as_the_club_wishes(direct):
    club = await direct.club()
    assert (await club.ask("/results", GAME | {"halves": ["ben", "Anna"]}))["halves"] == ["Ben", "Anna"]
    await club.ask("/results", GAME | {"id": "y", "loser": "Cem", "halves": ["Cem", "Cem"]})
    await club.ask("/results", GAME | {"id": "z", "players": ["Anna", "Dan"], "night": "2026-01-22"})
    assert await figures(club, "halves_lost", "sweeps", "nights", "rank") == {
        "Ben": (1, 0, 1, 1),
        "Dan": (0, 0, 1, 2),
        "Cem": (2, 1, 1, 3),
        "Anna": (1, 0, 2, 4),
    }
    await club.ask("", {"ranking": "losses"}, "PATCH")
    assert await figures(club, "rank") == {"Ben": (1,), "Dan": (1,), "Cem": (3,), "Anna": (4,)}
    await club.ask("", {"ranking": "points", "points": {"half": 3, "game": 1}}, "PATCH")
    assert await figures(club, "points", "rank") == {"Dan": (0, 1), "Ben": (3, 2), "Anna": (5, 3), "Cem": (7, 4)}
    assert (await club.ask("/standings"))["chart"]["lines"][0]["points"] == [4, 4, 5]
    headings, first, *_ = (await club.ask("/export/results.csv")).decode("utf-8-sig").splitlines()
    assert (headings.split(",")[-3:-1], first.split(",")[-3:-1]) == (["First half", "Second half"], ["Ben", "Anna"])
    headings, *_, last = (await club.ask("/export/standings.csv")).decode("utf-8-sig").splitlines()
    assert headings.split(",")[-4:] == ["Nights", "Halves lost", "Both halves lost", "Points"]
    assert last.split(",")[-4:] == ["1", "2", "1", "7"]


@pytest.mark.parametrize(
    ("halves", "code"),
    [
        (["Anna"], "result-halves-count"),
        (["Anna", "Zoe"], "result-half-absent"),
        (["Ben", "Cem"], "result-halves-loser"),
    ],
)
async def test_halves_that_cannot_be_are_refused(direct, halves, code):
    with pytest.raises(Refused, match=code):
        await (await direct.club()).ask("/results", GAME | {"halves": halves})


async def test_a_correction_keeps_the_halves_while_they_fit(direct):
    club = await direct.club()
    await club.ask("/results", GAME | {"halves": ["Ben", "Anna"]})
    assert (await club.ask("/results/1", {"loser": "Ben"}, "PATCH"))["halves"] == ["Ben", "Anna"]
    result = await club.ask("/results/1", {"loser": "Cem"}, "PATCH")
    assert (result["halves"], result["trace"][-1]["before"]["halves"]) == ([], ["Ben", "Anna"])
    assert (await club.ask("/results/1", {"halves": ["Cem", "Cem"]}, "PATCH"))["halves"] == ["Cem", "Cem"]


async def test_a_tables_games_bring_their_halves_and_a_tally_has_no_record(direct):
    club = await direct.club(dice="tally", house={"halves": 2})
    table = await club.table("Anna", "Ben", "Cem")
    seats = {seat["name"]: seat["seat"] for seat in (await table.ask())["seats"]}
    for name in ("Anna", "Ben", "Ben"):
        await table.do("lost", seat=seats[name])
    (result,) = (await club.ask("/results"))["results"]
    assert (result["loser"], result["halves"], result["record"]) == ("Ben", ["Anna", "Ben"], False)
    with pytest.raises(Refused, match="404 result-no-record"):
        await club.ask("/results/1/record")
    assert (await club.ask("/export/club.json"))["records"] == {}


async def test_a_late_feat_reaches_the_club_and_its_game_counts_once(direct):
    club = await direct.club(dice="tally")
    table = await club.table("Anna", "Ben")
    await table.do("lost", seat=2)
    await table.do("feat", seat=1, number=1)
    assert await figures(club, "games", "feats") == {"Anna": (1, {"schock-aus": 1}), "Ben": (1, {})}
    await table.do("strike", number=1)
    await table.do("undo")
    assert [result["struck"] for result in (await club.ask("/results"))["results"]] == [True]
    await table.do("restore", number=1)
    assert await figures(club, "games", "feats") == {"Anna": (1, {}), "Ben": (1, {})}


async def test_games_that_were_stored_without_halves_get_them_from_their_records_once(direct):
    stored, expected = [], []
    for number in range(1, 9):
        cup, game = Cup(number), new_game("schock", ["Anna", "Ben", "Cem"], house={"tokens": 3, "halves": 2})
        while not game.over:
            game = game.play(game.legal[-1], cup)
        held_all = [
            turn
            for outcome in game.rounds
            for turn in game.reasons(outcome)
            if turn.code in ("loses-half", "holds-all")
        ]
        expected.append([reason.facts["player"] for reason in held_all[:2]])
        stored.append(
            events.Played("ABCD", number, 1.7e9, "schock", list(game.players), game.loser, write_record(game))
        )
    assert {len(set(halves)) for halves in expected} == {1, 2}
    club = DirectClub(direct, await direct.service.clubs.found(Settings("Old"), keyed("k"), *stored), "k", "")
    loaded = (await club.ask())["version"]
    for _ in range(2):
        assert [result["halves"] for result in (await club.ask("/results"))["results"]] == expected[::-1]
        direct.restart()
    assert (loaded, (await club.ask())["version"]) == (11, 11)


async def test_a_correction_of_what_someone_else_has_just_changed_is_refused(direct):
    club = await direct.club()
    seen = await club.ask("/results", GAME)
    mine = {"loser": "Ben", "revision": seen["revision"]}
    assert await club.ask("/results/1", mine, "PATCH") == await club.ask("/results/1", mine, "PATCH")
    with pytest.raises(Refused, match="409 result-changed"):
        await club.ask("/results/1", {"loser": "Anna", "night": "2026-01-14", "revision": seen["revision"]}, "PATCH")
    assert (await club.tally())["Ben"] == (1, 1)


@pytest.mark.parametrize("change", [{"night": "2026-01-14"}, {"halves": ["Anna", "Ben"]}, {"game": "bar-dice"}])
async def test_a_result_sent_again_with_a_change_is_not_called_written_down(direct, change):
    club = await direct.club()
    await club.ask("/results", GAME)
    with pytest.raises(Refused, match="result-id-reused"):
        await club.ask("/results", GAME | change)


async def test_a_struck_game_makes_no_season(direct):
    club = await direct.club()
    await club.ask("/results", GAME)
    await club.ask("/results", GAME | {"id": "y", "night": "1962-01-15"})
    await club.ask("/results/2", {"struck": True}, "PATCH")
    assert [season["name"] for season in (await club.ask())["seasons"]] == ["2026"]


async def test_all_of_tonights_tables_are_listed_and_say_if_their_rules_are_old(direct):
    club = await direct.club(**QUICK)
    first = await club.table("Anna", "Ben")
    await first.lose("Anna")
    await club.ask("", {"house": {"tokens": 2}}, "PATCH")
    second = await club.table("Cem")
    view = await club.ask()
    assert [(table["code"], table["players"], table["old_rules"]) for table in view["tables"]] == [
        (second.code, ["Cem"], False),
        (first.code, ["Anna", "Ben"], True),
    ]
    assert view["here"] == ["Anna", "Ben"]
    assert (await club.ask(key=club.look_key))["tables"] == []
    direct.skip(25 * 3600)
    assert (await club.ask())["tables"] == []


async def test_a_struck_guests_game_stays_theirs_when_their_name_goes_to_another(direct):
    club = await direct.club()
    await club.ask("/results", GAME)
    await club.ask("/results", GAME | {"id": "y", "players": ["Zoe", "Ben"], "loser": "Zoe"})
    await club.ask("/results/2", {"struck": True}, "PATCH")
    await club.ask("/people/rename", {"name": "Cem", "to": "Zoe"})
    await club.ask("/results/2", {"struck": False}, "PATCH")
    assert await club.tally() == {"Anna": (1, 1), "Ben": (2, 0), "Zoe": (1, 0), "Zoe (2)": (1, 1)}


async def test_whom_a_sheets_name_was_said_to_be_is_part_of_the_import_and_goes_with_it(direct):
    club = await direct.club()
    await club.ask("/results", GAME)
    sheet = b"date,loser,players\n2026-01-01,Annie,Annie/Ben\n"
    await club.ask('/import?choices={"people":{"Annie":"Anna"}}', sheet)
    assert [deed["kind"] for deed in (await club.ask("/history"))["deeds"]] == ["import"]
    assert (await club.ask("/import/preview", sheet))["known"] == 1
    await club.ask("/history/1/undo", b"")
    assert (await club.ask("/import/preview", sheet))["new_people"] == ["Annie"]
