import pytest

from dicecup.store.address import open_store
from tests.support.postgres import db, postgres, postgres_url, store  # noqa: F401


@pytest.fixture
async def opened():
    """Opens stores that are closed when the test ends."""
    stores = []

    async def open_one(address):
        stores.append(await open_store(str(address)))
        return stores[-1]

    yield open_one
    for each in stores:
        await each.close()
