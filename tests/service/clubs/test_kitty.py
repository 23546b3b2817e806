"""A club's kitty, through the service's operations."""

import pytest

from tests.support.direct import QUICK, Refused

FINES = {"currency": "EUR", "game": 300, "half": 50, "absent": 500, "list": {"Late": 100}, "dues": 0}
NIGHT = "2026-01-15"


async def founded(direct, *regulars, **fines):
    club = await direct.club(**QUICK, fines=FINES | fines)
    for name in regulars:
        await club.ask("/people", {"name": name})
    return club


async def enter(club, loser, players="Anna Ben", halves="", night=NIGHT):
    game = {"players": players.split(), "loser": loser, "halves": halves.split(), "night": night}
    return await club.ask("/results", {"id": club.direct.new_id(), **game})


async def book(club, name, kind, cents, **more):
    return await club.ask("/bookings", {"id": club.direct.new_id(), "name": name, "kind": kind, "cents": cents} | more)


async def owed(club, query=""):
    return {person["name"]: person["owes"] for person in (await club.ask(f"/kitty{query}"))["people"] if person["owes"]}


async def test_it_is_off_until_prices_are_set_and_a_new_price_leaves_old_charges(direct):
    club = await direct.club()
    await enter(club, "Anna")
    with pytest.raises(Refused, match="400 kitty-off"):
        await book(club, "Anna", "fine", 100)
    assert (await club.ask("", {"fines": FINES}, "PATCH"))["settings"]["fines"] == FINES
    await enter(club, "Anna", halves="Anna Ben")
    assert (await club.ask("", {"fines": {"game": 1000}}, "PATCH"))["settings"]["fines"] == FINES | {"game": 1000}
    await enter(club, "Ben", halves="Ben Ben")
    await club.ask("", {"fines": None}, "PATCH")
    await enter(club, "Ben")
    await club.ask("/import", b"date,loser,players\n2026-01-01,Anna,Anna;Ben\n")
    direct.restart()
    assert await owed(club) == {"Anna": 350, "Ben": 1150}


async def test_imported_history_is_not_charged(direct):
    club = await founded(direct)
    await club.ask("/import", b"date,loser,players\n2026-01-01,Anna,Anna;Ben\n")
    await club.ask("/results/1", {"loser": "Ben"}, "PATCH")
    assert await owed(club) == {}


async def test_a_correction_an_undo_and_a_merge_carry_the_money(direct):
    club = await founded(direct)
    await enter(club, "Anna", halves="Anna Ben")
    await club.ask("", {"fines": {"game": 900}}, "PATCH")
    await club.ask("/results/1", {"loser": "Ben"}, "PATCH")
    assert await owed(club) == {"Anna": 50, "Ben": 350}
    table = await club.table("Annie", "Ben")
    await table.lose("Annie")
    await book(club, "Annie", "payment", 200)
    await club.ask("/people/merge", {"name": "Annie", "into": "Anna"})
    assert await owed(club) == {"Anna": 750, "Ben": 350}
    await club.ask("/history/1/undo", {})
    assert await owed(club) == {"Anna": 50, "Annie": 700, "Ben": 350}
    await table.do("undo")
    await club.ask("/results/1", {"struck": True}, "PATCH")
    assert await owed(club) == {"Annie": -200}


async def test_a_booking_counts_once_can_be_taken_back_and_is_in_the_statement(direct):
    club = await founded(direct)
    await enter(club, "Anna", halves="Anna Ben")
    late = {"id": "x", "name": "anna", "kind": "fine", "cents": 100, "night": "2026-01-22", "reason": "Late"}
    booking = await club.ask("/bookings", late)
    assert await club.ask("/bookings", late) == booking
    with pytest.raises(Refused, match="booking-id-reused"):
        await club.ask("/bookings", late | {"cents": 200})
    await book(club, "Anna", "payment", 400, night="2026-01-29")
    anna, _ = (await club.ask("/kitty?from=2026-01-20"))["people"]
    assert anna == {"name": "Anna", "charged": 100, "paid": 400, "owes": -300, "carried": 350}
    await club.ask(f"/bookings/{booking['id']}", {"struck": True}, "PATCH")
    lines = (await club.ask("/kitty/lines?name=Anna", key=club.look_key))["lines"]
    assert [(line["kind"], line["cents"], line["reason"], line["struck"]) for line in lines] == [
        ("payment", 400, "", False),
        ("fine", 100, "Late", True),
        ("game", 300, "", False),
        ("half", 50, "", False),
    ]
    assert await owed(club) == {"Anna": -50, "Ben": 50}


async def test_closing_a_night_charges_the_absent_once(direct):
    club = await founded(direct, "Anna", "Cem", "Dan", "Eve")
    await enter(club, "Ben")
    await club.ask(f"/nights/{NIGHT}/excuse", {"name": "Dan"})
    night = await club.ask(f"/nights/{NIGHT}/close", {})
    assert (night["present"], night["absent"], night["excused"]) == (["Anna", "Ben"], ["Cem", "Eve"], ["Dan"])
    await club.ask("/people", {"name": "Fay"})
    await club.ask("", {"fines": {"absent": 700}}, "PATCH")
    assert await club.ask(f"/nights/{NIGHT}/close", {}) == night
    assert await owed(club) == {"Ben": 300, "Cem": 500, "Eve": 500}
    await club.ask("/results/1", {"players": ["Anna", "Ben", "Cem"]}, "PATCH")
    await club.ask(f"/nights/{NIGHT}/excuse", {"name": "Dan", "excused": False})
    await club.ask("/people/merge", {"name": "Eve", "into": "Dan"})
    assert await owed(club) == {"Ben": 300, "Dan": 500}
    await club.ask(f"/nights/{NIGHT}/reopen", {})
    assert await owed(club) == {"Ben": 300}
    await club.ask(f"/nights/{NIGHT}/close", {})
    assert await owed(club) == {"Ben": 300, "Dan": 700}


async def test_the_average_is_of_what_those_who_played_were_charged(direct):
    club = await founded(direct, "Dan", absent="average")
    await enter(club, "Ben", "Anna Ben Cem", "Ben Anna")
    await book(club, "Cem", "fine", 100, night=NIGHT)
    await book(club, "Ben", "payment", 350, night=NIGHT)
    await club.ask(f"/nights/{NIGHT}/close", {})
    assert (await owed(club))["Dan"] == 167


@pytest.mark.parametrize(
    ("path", "body", "method", "refusal"),
    [
        ("/bookings", {"id": "x", "name": "Zoe", "kind": "fine", "cents": 1}, None, "400 person-not-found"),
        ("/bookings", {"id": "x", "name": "Anna", "kind": "fine", "cents": -1}, None, "400 bad-sum"),
        ("/bookings", {"id": "x", "name": "Anna", "kind": "fine", "cents": 1.5}, None, "400 bad-sum"),
        ("/bookings", {"id": "x", "name": "Anna", "kind": "fine", "cents": 1, "reason": "\0"}, None, "kitty-reason"),
        ("/bookings/7", {"struck": True}, "PATCH", "404 booking-not-found"),
        ("/nights/2026-01-16/close", {}, None, "400 night-empty"),
        ("/nights/soon/close", {}, None, "400 period-date"),
        ("", {"fines": {"currency": "€"}}, "PATCH", "400 kitty-currency"),
        ("", {"fines": {"currency": "USD"}}, "PATCH", "400 kitty-other-currency"),
        ("", {"fines": {"currency": "JPY", "relabel": True}}, "PATCH", "400 kitty-other-digits"),
        ("", {"fines": {"list": {"Late": 1, "late": 2}}}, "PATCH", "400 kitty-list-names"),
    ],
)
async def test_what_cannot_be_is_refused(direct, path, body, method, refusal):
    club = await founded(direct)
    await enter(club, "Anna")
    with pytest.raises(Refused, match=refusal):
        await club.ask(path, body, method)
    with pytest.raises(Refused, match="403 club-look-only"):
        await club.ask(path, body, method, key=club.look_key)
    assert await owed(club) == {"Anna": 300}


async def test_a_currency_that_was_picked_by_mistake_can_be_relabelled(direct):
    club = await founded(direct)
    await enter(club, "Anna")
    assert (await club.ask("", {"fines": {"currency": "chf", "relabel": True}}, "PATCH"))["currency"] == "CHF"
    assert await owed(club) == {"Anna": 300}


async def test_at_a_table_one_fines_oneself_and_the_host_fines_anyone(direct):
    club = await founded(direct)
    table, elsewhere = await club.table("Anna"), await club.table("Cem")
    await table.join("Ben")
    anna = (await table.ask())["seats"][0]["seat"]
    own = {"id": "1", "seat": table.seats["Ben"], "reason": "late"}
    await table.ask("/fines", own, "Ben")
    await table.ask("/fines", own, "Ben")
    fines = await table.ask("/fines", {"id": "2", "seat": anna, "reason": "Late"}, "host")
    assert (fines["list"], [each["name"] for each in fines["booked"]]) == ({"Late": 100}, ["Anna", "Ben"])
    for at, path, body, by, method, refusal in [
        (table, "", None, None, None, "401"),
        (table, "", own | {"id": "3", "seat": anna}, "Ben", None, "403 not-your-seat"),
        (table, "", own | {"id": "3", "reason": "Singing"}, "Ben", None, "kitty-not-listed"),
        (table, "/1", {"struck": True}, "Ben", "PATCH", "403 host-only"),
        (elsewhere, "/1", {"struck": True}, "host", "PATCH", "404 booking-not-found"),
    ]:
        with pytest.raises(Refused, match=refusal):
            await at.ask(f"/fines{path}", body, by, method)
    await table.ask("/fines/2", {"struck": True}, "host", "PATCH")
    assert await owed(club) == {"Ben": 100}
    await club.ask("/links", {})
    with pytest.raises(Refused, match="kitty-not-here"):
        await table.ask("/fines", own | {"id": "4"}, "Ben")
    assert (await table.ask("/fines", by="Ben"))["list"] == {}


async def test_yesterdays_table_books_nothing(direct):
    table = await (await founded(direct)).table()
    await table.join("Ben")
    direct.skip(24 * 3600)
    with pytest.raises(Refused, match="kitty-not-here"):
        await table.ask("/fines", {"id": "1", "seat": table.seats["Ben"], "reason": "Late"}, "Ben")
