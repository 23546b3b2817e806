"""A server that is killed again and again while a tournament's tables are drawn and played."""

import asyncio
import itertools
import random
from collections import Counter

import pytest
from aiohttp import ClientError

from tests.support.tournaments import names

GAMES = 3


class Hall:
    """Its phones send each request again until it is answered, as the page does. `points` are those of their taps."""

    def __init__(self, session, server):
        self._session, self._server, self._ids = session, server, itertools.count()
        self.points, self.answered = Counter(), 0

    async def ask(self, path, key=None, body=None):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        for _ in range(1200):
            try:
                url, method = f"{self._server.url}/api{path}", "POST" if body else "GET"
                async with self._session.request(method, url, json=body, headers=headers) as response:
                    answer = await response.json()
            except ClientError:
                await asyncio.sleep(0.05)
                continue
            assert response.status == 200, answer
            self.answered += 1
            return answer
        raise AssertionError("the server did not come back")

    async def send(self, path, key, **fields):
        return await self.ask(path, key, {"id": str(next(self._ids)), **fields})

    async def play(self, table):
        path, chance = f"/tables/{table['code']}", random.Random(" ".join(table["players"]))
        view = await self.ask(path)
        for _ in range(GAMES):
            first, second = (chance.randrange(len(table["players"])) for _ in range(2))
            for place in (first, second) if first == second else (first, second, first):
                view = await self.send(
                    f"{path}/moves", table["key"], move="lost", seat=place + 1, version=view["version"]
                )
            self.points.update(table["players"][place] for place in (first, second, first))

    async def run(self, path, key, rounds):
        for _ in range(rounds):
            drawn = await self.send(f"{path}/draw", key)
            await asyncio.gather(*map(self.play, drawn["tables"]))


@pytest.mark.parametrize(("kills", "rounds"), [(1, 2), pytest.param(12, 8, marks=pytest.mark.slow)])
async def test_every_draw_and_result_counts_exactly_once(pub, serve, db, kills, rounds):
    server = serve(db)
    hall = Hall(pub.session, server)
    body = {"name": "Cup", "players": names(48), "table_size": 6, "rounds": rounds, "games": GAMES, "seed": "crash"}
    cup = await hall.ask("/tournaments", body=body | {"house": {"halves": 2}})
    path = f"/tournaments/{cup['id']}"
    evening = asyncio.create_task(hall.run(path, cup["key"], rounds))
    for kill in range(1, kills + 1):
        while hall.answered < 37 * kill and not evening.done():
            await asyncio.sleep(0.001)
        assert not evening.done(), evening.result()
        server.kill()
        assert "Traceback" not in server.log
        await asyncio.to_thread(server.start)
    await evening
    view = await hall.ask(path, cup["key"])
    assert (view["round"], view["can_draw"], view["corrections"]) == (rounds, True, [])
    assert {each["name"]: each["points"] for each in view["ranking"] if each["points"]} == hall.points
    assert {each["games"] for each in view["ranking"]} == {rounds * GAMES}
