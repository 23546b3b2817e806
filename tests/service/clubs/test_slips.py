"""A treasurer's ordinary slips, each with the debts that are right after it."""

import json

import pytest

from tests.support.direct import Refused

TALLY = {"game": "schock", "dice": "tally"}
PRICES = {"currency": "EUR", "game": 300, "absent": 500}
TONIGHT, LAST_WEEK, DAY = "2026-06-01", "2026-05-25", 24 * 3600


async def founded(direct, *regulars, **prices):
    club = await direct.club(**TALLY, fines=PRICES | prices)
    for name in regulars:
        await club.ask("/people", {"name": name})
    return club


async def enter(club, loser, other, night=None):
    game = {"players": [loser, other], "loser": loser, "night": night}
    return await club.ask("/results", {"id": club.direct.new_id(), **game})


async def correct(club, number, **fields):
    await club.ask(f"/results/{number}", fields, "PATCH")


async def close(club, night=TONIGHT):
    await club.ask(f"/nights/{night}/close", {})


async def take_back(club, name, kind):
    line = next(line for line in (await club.ask(f"/kitty/lines?name={name}"))["lines"] if line["kind"] == kind)
    await club.ask(f"/bookings/{line['booking']}", {"struck": True}, "PATCH")


async def owed(club):
    return {person["name"]: person["owes"] for person in (await club.ask("/kitty"))["people"] if person["owes"]}


async def night_of(club, night=TONIGHT):
    return json.dumps(await club.ask(f"/export/night.json?night={night}")).encode()


async def everything(club):
    return json.dumps(await club.ask("/export/club.json")).encode()


async def file_of(table):
    return json.dumps(await table.ask("/night.json", by="host")).encode()


async def bring(club, *files):
    for file in files:
        await club.ask("/import", file)


either_order = pytest.mark.parametrize("order", [1, -1])

# A game is the same game wherever it goes.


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


# Who was absent follows from the facts.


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


# The club's own sheets, as today's release exports them and as 1.1.0 did, with no ids.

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


# The cash book


async def book(club, kind, cents, **fields):
    return await club.ask("/bookings", {"id": club.direct.new_id(), "kind": kind, "cents": cents, **fields})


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
