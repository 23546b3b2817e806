"""A large reply is written bit by bit, and arrives whole."""

import random

import pytest
from aiohttp import web

from dicecup.server.translation import response
from dicecup.service.call import Reply

DATA = random.Random(1).randbytes(700_000)


@pytest.mark.parametrize("size", [0, 10, len(DATA)])
@pytest.mark.parametrize("cut", [None, 5, 300_000])
async def test_it_arrives_whole_with_its_length(aiohttp_client, size, cut):
    data = DATA[:size]

    async def answer(request):
        return response(Reply(data if cut is None else [data[:cut], data[cut:]]))

    app = web.Application()
    app.router.add_get("/", answer)
    got = await (await aiohttp_client(app)).get("/")
    assert (got.content_length, await got.read()) == (size, data)
