import asyncio
import threading

import pytest

from dicecup.club import events
from dicecup.club.log.entries import decode, encode
from dicecup.club.results import Share
from dicecup.club.settings import Settings
from dicecup.errors import DicecupError
from dicecup.jobs.threads import run_in_thread
from dicecup.service import log
from dicecup.service.clubs.club_log import WEIGHT_OF_A_CLUB, ClubLog
from dicecup.service.clubs.club_reviews import review_games
from dicecup.service.log_cache import LogCache
from dicecup.service.runtime import Runtime
from dicecup.solver import Review, Split
from dicecup.store import Entry, LinkedEntry
from tests.support.club_entries import played
from tests.support.clubs import NOW


async def founded(store, club_id="a", *first):
    club_log = ClubLog(club_id, Runtime(store, run_slow=run_in_thread))
    await club_log.begin(Settings("The Anchor"), NOW, *first)
    return club_log


def games(club):
    return len(club.results)


async def test_a_long_log_is_read_in_pieces(store, monkeypatch):
    monkeypatch.setattr(log, "ENTRIES_A_READ", 4)
    club_log = await founded(store, "a", *(played(number=number, record=f"game {number}") for number in range(1, 12)))
    assert await club_log.read(games) == 11
    assert (await club_log.archive()).records == {number: f"game {number}" for number in range(1, 12)}


async def test_a_change_is_decided_again_when_a_table_writes_first(store):
    club_log, loop, seen = await founded(store), asyncio.get_running_loop(), []

    def decide(club):
        seen.append(games(club))
        if len(seen) == 1:
            asyncio.run_coroutine_threadsafe(
                store.append([], [LinkedEntry(club_log.name, *encode(played()))]), loop
            ).result()
        return [events.Listed("Zoe", True)]

    await club_log.change(decide)
    assert seen == [0, 1]
    assert [entry.kind for entry in await store.read(club_log.name)] == ["founded", "played", "listed"]


async def test_slow_work_holds_up_neither_the_loop_nor_other_clubs_and_keeps_its_club_when_cancelled(store):
    slow, other = await founded(store), await founded(store, "b")
    begun, may_end = threading.Event(), threading.Event()
    work = asyncio.create_task(slow.read(lambda _: (begun.set(), may_end.wait(60))))
    await asyncio.to_thread(begun.wait)
    work.cancel()
    after = asyncio.create_task(slow.read(lambda _: may_end.is_set()))
    assert await other.read(games) == 0
    may_end.set()
    assert await after


@pytest.mark.parametrize(
    ("kind", "body"), [("played", b"{"), encode(played(loser="Nobody")), ("dreamt", b"{}")], ids=range(3)
)
async def test_a_damaged_club_says_so_every_time_and_harms_no_other(store, kind, body):
    damaged, other = await founded(store), await founded(store, "b", played())
    await store.append([Entry(damaged.name, 2, kind, body)])
    for _ in range(2):
        with pytest.raises(DicecupError, match=r"club-(damaged|newer)"):
            await damaged.read(games)
    assert await other.read(games) == 1


async def test_the_clubs_not_asked_for_lately_leave_memory(store):
    for club_id in "abc":
        await founded(store, club_id)
    cache = LogCache(lambda club_id: ClubLog(club_id, Runtime(store)), most_weight=5 * WEIGHT_OF_A_CLUB // 2)
    first = {club_id: await cache.open(club_id) for club_id in "abac"}
    with pytest.raises(DicecupError, match="club-not-found"):
        await cache.open("nobody")
    assert [await cache.open(club_id) is first[club_id] for club_id in "acb"] == [True, True, False]


async def test_reviews_pass_over_a_broken_record_and_an_ending_that_is_undone_meanwhile(store):
    thrown = [played(number=1, thrown=True), played(number=2, thrown=True, record="?"), played(number=3, thrown=True)]
    club_log, asked = await founded(store, "a", *thrown), []

    async def reviewer(game):
        asked.append(game.loser)
        await store.append([], [LinkedEntry(club_log.name, *encode(events.Unplayed("ABCD", 3, NOW)))])
        splits = [Split(name, 0, 0.25, 0.5, 0, 0, 0, 0) for name in game.players]
        return Review("estimate", [], None, [], [], splits, [])

    await review_games(club_log, reviewer)
    kept = [decode(entry.kind, entry.body) for entry in await store.read(club_log.name, kinds=["reviewed"])]
    assert kept == [events.Reviewed(2, []), events.Reviewed(1, [Share(0.25, 0.5)] * 2, estimate=True)]
    assert asked == ["Anna", "Anna"]
