"""A game is the same game wherever it goes."""

import json

import pytest

from tests.service.clubs.slips.steps import (
    DAY,
    LAST_WEEK,
    PRICES,
    TALLY,
    bring,
    close,
    correct,
    either_order,
    enter,
    everything,
    file_of,
    founded,
    night_of,
    owed,
)
from tests.support.direct import Refused


@either_order
async def test_an_ending_that_was_sent_and_undone_gives_way_to_the_later_one(direct, order):
    club, table = await founded(direct), await direct.table("Anna", "Ben", **TALLY)
    await table.do("lost", seat=1)
    first = await file_of(table)
    await table.do("undo")
    await table.do("lost", seat=2)
    await bring(club, *[first, await file_of(table)][::order])
    assert (await club.tally(), await owed(club)) == ({"Anna": (1, 0), "Ben": (1, 1)}, {"Ben": 300})


@either_order
async def test_a_late_feat_makes_no_second_game(direct, order):
    club, table = await founded(direct), await direct.table("Anna", "Ben", **TALLY)
    await table.do("lost", seat=1)
    first = await file_of(table)
    await table.do("feat", seat=2, number=1)
    await bring(club, *[first, await file_of(table)][::order])
    [result] = (await club.ask("/results"))["results"]
    assert (result["feats"], await owed(club)) == ({"Ben": {"schock-aus": 1}}, {"Anna": 300})


@either_order
async def test_a_game_that_was_sent_struck_and_then_restored_counts(direct, order):
    club, table = await founded(direct), await direct.table("Anna", "Ben", **TALLY)
    await table.do("lost", seat=1)
    await table.do("strike", number=1)
    struck = await file_of(table)
    await table.do("restore", number=1)
    await bring(club, *[struck, await file_of(table)][::order])
    assert await owed(club) == {"Anna": 300}


@either_order
async def test_a_game_brings_its_own_price_whether_its_table_or_its_club_sends_it_first(direct, order):
    club, other = await founded(direct), await founded(direct, "Cem", game=700)
    table = await other.table("Anna", "Ben")
    await table.do("lost", seat=1)
    await bring(club, *[await file_of(table), await night_of(other)][::order])
    assert await owed(club) == {"Anna": 700}


async def test_a_tables_file_does_not_overrule_a_correction_that_its_club_was_sent(direct):
    club, other = await founded(direct), await founded(direct, "Dan")
    table = await club.table("Anna", "Ben")
    await table.do("lost", seat=1)
    await bring(other, await night_of(club))
    await correct(other, 1, players=["Cem", "Ben"], loser="Cem")
    await bring(club, await night_of(other))
    for each in (club, other):
        await bring(each, await file_of(table))
        assert await owed(each) == {"Cem": 300}


@either_order
async def test_a_strike_at_the_table_does_not_lose_the_clubs_correction_on_the_way(direct, order):
    club, other = await founded(direct), await founded(direct, "Dan")
    table = await club.table("Anna", "Ben")
    await table.do("lost", seat=1)
    await correct(club, 1, night=LAST_WEEK)
    await table.do("strike", number=1)
    await bring(other, *[await file_of(table), await night_of(club)][::order])
    assert [(each["night"], each["struck"]) for each in (await other.ask("/results"))["results"]] == [(LAST_WEEK, True)]


async def test_a_deputys_night_is_charged_at_that_nights_prices_and_the_preview_says_so(direct):
    club, phone = await founded(direct), await direct.club()
    await enter(phone, "Anna", "Ben")
    direct.skip(DAY)
    await club.ask("", {"fines": {"game": 900}}, "PATCH")
    preview = await club.ask("/import/preview", await night_of(phone))
    assert {note["code"]: note["facts"] for note in preview["notes"]}["charged"] == {"count": 1}
    await bring(club, await night_of(phone))
    assert await owed(club) == {"Anna": 300}


async def test_a_deputys_later_nights_are_charged_too_after_all_of_that_phone_came(direct):
    club, phone = await founded(direct), await direct.club()
    await enter(phone, "Anna", "Ben")
    await bring(club, await everything(phone))
    await enter(phone, "Ben", "Anna")
    await bring(club, await night_of(phone))
    assert await owed(club) == {"Anna": 300, "Ben": 300}


async def test_a_moved_clubs_game_from_before_its_kitty_stays_free_when_it_is_sent_back(direct):
    club, other, moved = await direct.club(), await founded(direct, "Dan"), await direct.club()
    await enter(club, "Anna", "Ben")
    await club.ask("", {"fines": PRICES}, "PATCH")
    await bring(other, await night_of(club))
    await bring(moved, await everything(club), await night_of(other))
    assert (await owed(other), await owed(moved)) == ({"Anna": 300}, {})


async def test_a_moved_club_has_the_feats_of_someone_who_is_put_back_into_a_game(direct):
    club, moved = await founded(direct), await direct.club()
    table = await club.table("Anna", "Ben")
    await table.do("feat", seat=2)
    await table.do("lost", seat=1)
    await correct(club, 1, players=["Anna", "Cem"])
    await bring(moved, await everything(club))
    await correct(moved, 1, players=["Anna", "Ben"])
    assert (await moved.ask("/results"))["results"][0]["feats"] == {"Ben": {"schock-aus": 1}}


async def test_a_game_that_two_files_brought_outlasts_the_undoing_of_the_first(direct):
    club, phone = await founded(direct, "Dan"), await direct.club()
    await enter(phone, "Anna", "Ben")
    first = await night_of(phone)
    await enter(phone, "Ben", "Anna")
    await bring(club, first, await night_of(phone))
    await club.ask("/history/1/undo", {})
    assert await owed(club) == {"Anna": 300, "Ben": 300}


async def test_a_regular_who_was_merged_into_an_imported_name_outlasts_its_undoing(direct):
    club, phone = await founded(direct, "Anna", "Ben"), await direct.club()
    await enter(phone, "Annie", "Ben")
    await bring(club, await night_of(phone))
    await club.ask("/people/merge", {"name": "Anna", "into": "Annie"})
    await club.ask("/history/1/undo", {})
    assert {each["name"]: each["regular"] for each in (await club.ask())["people"]} == {"Annie": True, "Ben": True}


async def test_an_ending_that_is_entered_again_the_next_day_keeps_its_night_and_its_price(direct):
    club = await founded(direct, "Anna", "Ben", "Cem")
    table = await club.table("Anna", "Ben")
    await table.do("lost", seat=1)
    await close(club)
    direct.skip(DAY)
    await club.ask("", {"fines": {"game": 900}}, "PATCH")
    await table.do("undo")
    await table.do("lost", seat=2)
    assert await owed(club) == {"Ben": 300, "Cem": 500}


async def test_a_file_whose_season_was_edited_to_no_month_is_refused(direct):
    file = await (await founded(direct)).ask("/export/club.json")
    file["settings"]["season_start"] = 13
    with pytest.raises(Refused, match="400 archive-damaged"):
        await bring(await direct.club(), json.dumps(file).encode())
