"""Dues, fines, statements and prices."""

import pytest

from tests.service.clubs.slips.steps import DAY, book, founded, owed, take_back
from tests.support.direct import Refused


async def test_dues_are_owed_for_each_month_as_a_regular_at_that_months_price(direct):
    club = await founded(direct, "Anna", "Ben", dues=1000)
    direct.skip(45 * DAY)
    await club.ask("/people", {"name": "Ben", "regular": False})
    await club.ask("/people", {"name": "Cem"})
    direct.skip(31 * DAY)
    await club.ask("", {"fines": {"dues": 1200}}, "PATCH")
    assert await owed(club) == {"Anna": 3200, "Ben": 2000, "Cem": 2200}
    await take_back(club, "Anna", "dues")
    await club.ask("", {"fines": None}, "PATCH")
    direct.skip(90 * DAY)
    assert await owed(club) == {"Anna": 2000, "Ben": 2000, "Cem": 2200}


async def test_a_price_that_was_set_while_the_clock_ran_ahead_charges_no_month_to_come(direct):
    club = await founded(direct, "Anna", dues=1000)
    direct.skip(365 * DAY)
    await club.ask("", {"fines": {"game": 400}}, "PATCH")
    direct.skip(-365 * DAY)
    assert await owed(club) == {"Anna": 1000}


async def test_one_fine_for_several_is_owed_by_each_and_taken_back_as_one(direct):
    club = await founded(direct, "Anna", "Ben", "Benny")
    await book(club, "fine", 50, names=["Anna", "Ben", "Benny"], reason="Schock aus")
    assert await owed(club) == {"Anna": 50, "Ben": 50, "Benny": 50}
    await club.ask("/people/merge", {"name": "Benny", "into": "Ben"})
    assert await owed(club) == {"Anna": 50, "Ben": 50}
    await take_back(club, "Ben", "fine")
    assert await owed(club) == {}


async def test_a_years_statement_has_the_box_and_the_debts_from_its_start_to_its_end(direct):
    club = await founded(direct, "Anna")
    await book(club, "income", 5000, reason="The old box", night="2025-03-01")
    await book(club, "fine", 700, name="Anna", night="2025-12-31")
    await book(club, "payment", 200, name="Anna", night="2025-12-31")
    await book(club, "payment", 400, name="Anna", night="2026-01-01")
    await book(club, "expense", 1500, reason="A new cup")
    await book(club, "income", 30, reason="Interest")
    kitty = await club.ask("/kitty?from=2026-01-01&to=2026-12-31")
    box = [kitty[figure] for figure in ("cash_carried", "paid", "income", "expenses", "cash")]
    assert box == [5200, 400, 30, 1500, 4130]
    assert kitty["people"] == [{"name": "Anna", "carried": 500, "charged": 0, "paid": 400, "owes": -400}]
    assert (await club.ask("/kitty?to=2025-12-31"))["cash"] == 5200


@pytest.mark.parametrize(
    ("language", "no_sum", "no_date"), [("en", "not a sum", "not a date"), ("de", "kein Betrag", "kein Datum")]
)
@pytest.mark.parametrize(
    ("path", "field", "wrong"),
    [
        *(("/bookings", "cents", wrong) for wrong in (-5, 1.5, 10**12, "3,50")),
        *(("/bookings", "night", wrong) for wrong in ("2026-02-30", "1.6.2026")),
        ("/results", "night", "2026-13-01"),
        ("/people", "since", "soon"),
        ("", "dues", -100),
        ("", "absent", 10**12),
    ],
)
async def test_a_wrong_sum_or_date_is_named_in_a_sentence(direct, language, no_sum, no_date, path, field, wrong):
    club = await founded(direct, "Anna")
    body = {
        "/bookings": {"id": "x", "kind": "fine", "name": "Anna", "cents": 100, field: wrong},
        "/results": {"id": "x", "players": ["Anna", "Ben"], "loser": "Ben", field: wrong},
        "/people": {"name": "Ben", field: wrong},
        "": {"fines": {field: wrong}},
    }[path]
    before = await club.ask()
    with pytest.raises(Refused, match=r"400 bad-(sum|date)") as refused:
        await club.ask(path, body, "POST" if path else "PATCH", language=language)
    [sentence] = refused.value.__notes__
    assert str(wrong) in sentence
    assert (no_date if field in ("night", "since") else no_sum) in sentence
    assert await club.ask() == before


async def test_prices_from_a_form_that_is_out_of_date_are_refused_unless_they_change_nothing(direct):
    club = await founded(direct)
    was = {"fines": (await club.ask(""))["settings"]["fines"]}
    await club.ask("", {"name": "Another name"}, "PATCH")
    for _ in range(2):
        await club.ask("", {"fines": {"game": 400}, "was": was}, "PATCH")
    with pytest.raises(Refused, match="409 club-settings-changed"):
        await club.ask("", {"fines": {"game": 300, "half": 50}, "was": was}, "PATCH")
    assert (await club.ask(""))["settings"]["fines"] == was["fines"] | {"game": 400}
