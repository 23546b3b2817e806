"""The club's own sheets, as today's release exports them and as 1.1.0 did, with no ids."""

import pytest

from tests.service.clubs.slips.steps import (
    LAST_WEEK,
    book,
    bring,
    correct,
    either_order,
    enter,
    everything,
    founded,
    owed,
)

OLD_SHEETS = {
    "results": "Date|Loser|Players|Game|Ended\n2026-05-25|Anna|Anna, Ben||\n2026-05-25|Ben|Ben, Anna||\n",
    "kitty": "Date|Name|Kind|Amount × 100|Currency|Reason\n2026-05-25|Anna|Lost game|300|EUR|\n"
    "2026-05-25|Ben|Lost game|300|EUR|\n2026-05-25|Anna|Payment|100|EUR|\n",
}
either_release = pytest.mark.parametrize("old", [False, True])


async def with_a_sheet(direct, contents, old):
    """A club, and its sheet from before it found that Ben had lost both games."""
    club = await founded(direct)
    await enter(club, "Anna", "Ben", LAST_WEEK)
    await enter(club, "Ben", "Anna", LAST_WEEK)
    await book(club, "payment", 100, name="Anna", night=LAST_WEEK)
    sheet = await club.ask(f"/export/{contents}.csv")
    await correct(club, 1, loser="Ben")
    return club, OLD_SHEETS[contents].replace("|", "\t").replace("\n", "\r\n").encode("utf-16") if old else sheet


@either_order
@either_release
@pytest.mark.parametrize("contents", ["results", "kitty"])
async def test_a_sheet_and_then_everything_count_each_game_and_charge_once(direct, contents, old, order):
    club, sheet = await with_a_sheet(direct, contents, old)
    other = await direct.club()
    await bring(other, *[sheet, await everything(club)][::order])
    assert (await other.tally(), await owed(other)) == ({"Anna": (2, 0), "Ben": (2, 2)}, {"Anna": -100, "Ben": 600})


@either_release
@pytest.mark.parametrize("contents", ["results", "kitty"])
async def test_the_clubs_own_sheet_from_before_a_correction_brings_nothing_back(direct, contents, old):
    club, sheet = await with_a_sheet(direct, contents, old)
    await bring(club, sheet)
    assert (await club.tally(), await owed(club)) == ({"Anna": (2, 0), "Ben": (2, 2)}, {"Anna": -100, "Ben": 600})


async def test_a_seasons_kitty_sheet_starts_with_what_was_carried_over(direct):
    club, other = await founded(direct), await direct.club()
    await enter(club, "Anna", "Ben", "2025-12-30")
    await book(club, "payment", 100, name="Anna", night="2025-12-30")
    await enter(club, "Ben", "Anna")
    season = await club.ask("/export/kitty.csv?from=2026-01-01&to=2026-12-31")
    for each, sheet in [(club, season), (other, season), (other, await club.ask("/export/kitty.csv"))]:
        await bring(each, sheet)
        assert (await owed(each), (await each.ask("/kitty"))["cash"]) == ({"Anna": 200, "Ben": 300}, 100)
