"""Short ways to make entries and to wait for a store."""

import asyncio
import inspect
from contextlib import asynccontextmanager

import pytest

from dicecup.store import Entry, StoreError
from dicecup.words import LANGUAGES, explain


def entry(log, version, kind="move", receipt=None):
    return Entry(log, version, kind, b'{"n":%d}' % version, receipt)


def entries(log, count):
    return [entry(log, version) for version in range(1, count + 1)]


async def until(condition, seconds=60):
    """Wait for a function, plain or async, to give something true, and return that."""
    async with asyncio.timeout(seconds):
        while True:
            result = condition()
            if result := await result if inspect.isawaitable(result) else result:
                return result
            await asyncio.sleep(0.01)


@asynccontextmanager
async def failure(*codes):
    """Expect a StoreError with one of these codes, which has words in every language."""
    with pytest.raises(StoreError) as caught:
        yield caught
    assert caught.value.code in codes, caught.value
    assert all(explain(caught.value, language) for language in LANGUAGES)
