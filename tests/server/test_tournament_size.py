import gzip

from aiohttp import ClientSession

from tests.support.client import ask, ok
from tests.support.tournaments import names


async def test_the_longest_list_of_names_fits_one_request(server):
    players = [f"{number:03} {'Ж' * 20}" for number in range(512)]
    async with ClientSession(server.url) as session:
        async with session.post("/api/tournaments", json={"name": "Кубок", "players": players}) as response:
            assert response.status == 200
        async with session.post("/api/tournaments", json={"name": "Кубок", "players": players * 8}) as response:
            assert response.status == 413


def test_a_large_view_is_compressed_and_an_unchanged_one_is_not_sent_again(server):
    keys = ok(ask(f"{server.url}/api/tournaments", {"name": "Cup", "players": names(500)}))
    url = f"{server.url}/api/tournaments/{keys['id']}"
    first = ask(url, key=keys["look_key"], headers={"Accept-Encoding": "gzip"})
    assert len(first.body) * 10 < len(gzip.decompress(first.body))
    known = {"If-None-Match": first.headers["ETag"]}
    same = ask(url, key=keys["look_key"], headers=known)
    assert (same.status, same.body) == (304, b"")
    assert ask(url, key="a stranger", headers=known).status == 401
    ok(ask(f"{url}/players", {"id": "1", "name": "Late"}, keys["key"]))
    assert len(ok(ask(url, key=keys["look_key"], headers=known))["ranking"]) == 501
