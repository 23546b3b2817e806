"""Two logs that write to each other at the same moment, as a table and its tournament or club do."""

import asyncio

from dicecup.store import Conflict, LinkedEntry
from tests.support.logs import entry


async def test_of_two_appends_that_link_to_each_other_only_the_first_is_stored(store):
    for log in "abc":
        await store.append([entry(log, 1)])
    links = {"a": "b", "c": "b", "b": "a"}
    appends = [store.append([entry(log, 2)], [LinkedEntry(to, "news", b"{}")]) for log, to in links.items()]
    *stored, crossing = await asyncio.gather(*appends, return_exceptions=True)
    assert (stored, type(crossing)) == ([None, None], Conflict)
    assert [each.kind for each in await store.read("a")] == ["move", "move"]
    assert [each.kind for each in await store.read("b")] == ["move", "news", "news"]
