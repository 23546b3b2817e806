"""A phone that stops reading never delays the others or grows the server's memory."""

import asyncio
from contextlib import ExitStack, suppress

import psutil
import pytest

from dicecup.server.connections import MAX_UNREAD
from tests.support.bare_socket import BareSocket, client_frame
from tests.support.logs import until


def still_served(server, phones):
    served = {each.raddr.port for each in psutil.Process(server.pid).net_connections("tcp4") if each.raddr}
    return [phone for phone in phones if phone.getsockname()[1] in served]


@pytest.mark.parametrize("watchers", [0, pytest.param(100, marks=pytest.mark.slow)])
async def test_the_others_play_on_and_the_deaf_are_let_go(pub, serve, watchers):
    server = serve()
    party = await pub.party(server)
    await party.play(20)
    process = psutil.Process(server.pid)
    before = peak = process.memory_info().rss
    with ExitStack() as stack:
        hellos = [{"key": party.phones[0].key}, *[{}] * watchers]
        deaf = [stack.enter_context(await BareSocket.open(server, party.code, hello)) for hello in hellos]
        assert still_served(server, deaf) == deaf
        while still_served(server, deaf):
            await party.play(20)
            peak = max(peak, process.memory_info().rss)
            assert len(party.acknowledged) < 1000
    await party.play(5)
    assert [phone.connections for phone in party.phones] == [1] * 4
    assert peak - before < 10e6 + len(deaf) * MAX_UNREAD  # The first part is for caches that fill with play.
    await pub.audit(server.db)


@pytest.mark.slow
async def test_a_phone_that_asks_and_never_listens_is_let_go_and_holds_up_no_stop(pub, serve):
    server = serve()
    party = await pub.party(server)
    with (
        await BareSocket.open(server, party.code, {}) as chatty,
        await BareSocket.open(server, party.code, {}) as quiet,
    ):
        questions = client_frame({"ping": "x" * 4000}) * 100
        async with pub.playing():
            with suppress(ConnectionError):
                for _ in range(20):
                    await chatty.say(questions)
            await until(lambda: not still_served(server, [chatty]))
            await pub.everyone_plays(5)
        await pub.audit(server.db)
        assert still_served(server, [quiet])
        assert await asyncio.to_thread(server.stop) == 0
