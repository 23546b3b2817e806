"""Who was absent follows from the facts."""

from tests.service.clubs.slips.steps import (
    DAY,
    LAST_WEEK,
    TONIGHT,
    bring,
    close,
    correct,
    either_order,
    enter,
    everything,
    founded,
    night_of,
    owed,
    take_back,
)


async def test_a_closed_nights_only_game_moves_to_its_right_date(direct):
    club = await founded(direct, "Anna", "Ben", "Cem")
    await enter(club, "Anna", "Ben")
    await close(club)
    await correct(club, 1, night=LAST_WEEK)
    await close(club, LAST_WEEK)
    assert await owed(club) == {"Anna": 300, "Cem": 500}
    assert TONIGHT in (await club.ask())["nights"]


async def test_the_one_who_was_really_missing_pays(direct):
    club = await founded(direct, "Anna", "Ben", "Cem")
    await enter(club, "Anna", "Ben")
    await close(club)
    await correct(club, 1, players=["Anna", "Cem"])
    assert await owed(club) == {"Anna": 300, "Ben": 500}


async def test_an_old_night_charges_those_who_were_regulars_then(direct):
    club = await founded(direct, "Anna", "Ben", "Cem")
    await enter(club, "Anna", "Ben")
    await close(club)
    direct.skip(7 * DAY)
    await club.ask("/people", {"name": "Cem", "regular": False})
    await club.ask("/people", {"name": "Dan"})
    await club.ask(f"/nights/{TONIGHT}/reopen", {})
    await close(club)
    assert await owed(club) == {"Anna": 300, "Cem": 500}


async def test_a_night_that_arrives_closed_charges_this_clubs_absentees_until_its_import_is_undone(direct):
    club, phone = await founded(direct, "Anna", "Ben", "Cem"), await founded(direct, "Dan")
    await enter(phone, "Anna", "Ben")
    await close(phone)
    await bring(club, await night_of(phone))
    assert await owed(club) == {"Anna": 300, "Cem": 500}
    await club.ask("/history/1/undo", {})
    assert (await owed(club), (await club.ask(f"/nights/{TONIGHT}"))["closed"]) == ({}, False)


@either_order
async def test_a_night_that_was_closed_for_nothing_costs_this_clubs_price_whoever_passes_it_on(direct, order):
    phone, other = await founded(direct, absent=0), await founded(direct, "Dan", absent=900)
    club = await founded(direct, "Cem")
    await enter(phone, "Anna", "Ben")
    await close(phone)
    await bring(other, await night_of(phone))
    await bring(club, *[await night_of(phone), await night_of(other)][::order])
    assert await owed(club) == {"Anna": 300, "Cem": 500}


async def test_an_absence_that_is_taken_back_after_a_merge_lowers_the_debt_and_leaves_a_trace(direct):
    club = await founded(direct, "Cem", "Cemil")
    await enter(club, "Anna", "Ben")
    await close(club)
    await club.ask("/people/merge", {"name": "Cemil", "into": "Cem"})
    assert await owed(club) == {"Anna": 300, "Cem": 500}
    await take_back(club, "Cem", "absent")
    [line] = (await club.ask("/kitty/lines?name=Cem"))["lines"]
    assert (await owed(club), line["kind"], line["struck"]) == ({"Anna": 300}, "absent", True)


async def test_an_imports_names_are_guests_and_pay_for_no_absence(direct):
    club, phone = await founded(direct, "Anna", "Ben"), await founded(direct, "Eve", "Fay")
    await enter(phone, "Eve", "Fay", LAST_WEEK)
    await bring(club, await everything(phone), b"date,loser,players\n2026-01-01,Cem,Cem;Dan\n")
    await enter(club, "Anna", "Ben")
    await close(club)
    assert [person["name"] for person in (await club.ask())["people"] if person["regular"]] == ["Anna", "Ben"]
    assert await owed(club) == {"Anna": 300, "Eve": 300}


async def test_dues_that_another_club_let_off_are_still_owed_here(direct):
    club, other = await founded(direct, "Anna", dues=1000), await founded(direct, "Anna", dues=200)
    await take_back(other, "Anna", "dues")
    await bring(club, await everything(other))
    assert (await owed(club), await owed(other)) == ({"Anna": 1000}, {})


async def test_money_that_comes_into_a_club_with_no_prices_is_shown(direct):
    club, other = await direct.club(), await founded(direct)
    await enter(other, "Anna", "Ben")
    await bring(club, await night_of(other))
    view = await club.ask()
    assert (view["kitty"], view["currency"], await owed(club)) == (True, "EUR", {"Anna": 300})
