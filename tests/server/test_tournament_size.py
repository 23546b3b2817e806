from aiohttp import ClientSession


async def test_the_longest_list_of_names_fits_one_request(server):
    players = [f"{number:03} {'Ж' * 20}" for number in range(512)]
    async with ClientSession(server.url) as session:
        async with session.post("/api/tournaments", json={"name": "Кубок", "players": players}) as response:
            assert response.status == 200
        async with session.post("/api/tournaments", json={"name": "Кубок", "players": players * 8}) as response:
            assert response.status == 413
