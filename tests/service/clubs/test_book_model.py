"""The club's book beside a model of its manual, in random histories. A failure prints the history that led to it."""

import json

import pytest

from tests.support.book_histories import DeputyHistory, History, HumansHistory

KINDS = [History, DeputyHistory, HumansHistory]


def seeds(quick, slow):
    return [pytest.param(seed, marks=[pytest.mark.slow] * (seed >= quick)) for seed in range(quick + slow)]


@pytest.fixture
async def begin():
    begun = []

    async def begin(kind, seed):
        begun.append(history := kind(seed))
        await history.begin()
        return history

    yield begin
    for history in begun:
        history.direct.service.close()


async def agree(history, club, until=None):
    real = await history.figures(club.real, until)
    assert real == club.book.figures(*filter(None, [until])), "\n".join([*history.told, f"differs in {club.name}"])


@pytest.mark.parametrize("seed", seeds(3, 14))
@pytest.mark.parametrize("kind", KINDS)
async def test_debts_standings_and_cash_are_the_models_at_every_step(begin, kind, seed):
    history = await begin(kind, seed)
    for _ in range(110):
        await history.step()
        for club in history.clubs:
            await agree(history, club)
    await history.restart(None)
    for club in history.clubs:
        await agree(history, club)
        await agree(history, club, until=history.played_night(club))


@pytest.mark.parametrize("seed", seeds(1, 6))
@pytest.mark.parametrize("kind", [History, HumansHistory])
async def test_the_same_files_give_the_same_book_in_any_order(begin, kind, seed):
    history = await begin(kind, seed)
    receivers = [await history.found(name) for name in "XYZ"]
    prices = {"game": 400, "half": 30, "absent": history.pick([600, "average"]), "dues": 200}
    for club in receivers:
        await club.real.ask("", {"fines": prices | {"currency": "EUR"}}, "PATCH")
        club.book.price_changes.append((history.now, prices))
        for name in ("Anna", "Cem", "Eve"):
            await club.real.ask("/people", {"name": name})
            club.book.set_regular(name, True)
    for _ in range(110):
        await history.step()
    for club in receivers:
        numbers = [*range(len(history.files))]
        numbers += history.chance.choices(numbers, k=3)
        history.chance.shuffle(numbers)
        for number in numbers:
            await history.bring_file(club, number)
        await agree(history, club)
    first, *others = [await history.figures(club.real) for club in receivers]
    assert others == [first, first]


class OneClubsHistory(HumansHistory):
    without = ("bring", "move", *HumansHistory.without)


class OneClubsHistoryWithAbsences(History):
    without = ("bring", "move", *History.without)


@pytest.mark.parametrize("seed", seeds(1, 6))
@pytest.mark.parametrize("kind", [OneClubsHistory, OneClubsHistoryWithAbsences])
async def test_a_new_club_becomes_the_one_whose_files_it_gets_in_any_order(begin, kind, seed):
    history = await begin(kind, seed)
    [club] = history.clubs = history.clubs[:1]
    files = []
    for step in range(1, 81):
        await history.step()
        if step % 8 == 0:
            what = "club.json" if step % 20 == 0 else f"night.json?night={history.played_night(club)}"
            files.append(json.dumps(await club.real.ask(f"/export/{what}")).encode())
    new = await history.direct.club()
    for file in history.chance.sample(files * 2, 2 * len(files)):
        await new.ask("/import", file)
    assert await history.figures(new) == club.book.figures(), "\n".join(history.told)
