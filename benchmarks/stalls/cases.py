"""The worst request of each kind. They run in this order on one server, so the first for a log also loads it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from io import BytesIO
from typing import Any

from aiohttp import ClientSession
from msgspec import json

from benchmarks.stalls import logs
from benchmarks.stalls.files import Files
from dicecup import words
from dicecup.games.catalogue import RULEBOOKS

_PIECE = 64 * 1024


class Client:
    """Holds every key, and leaves large answers unread, so that it does not hold up the steady table by itself."""

    def __init__(self, session: ClientSession, url: str, files: Files) -> None:
        self.session, self.url, self.files = session, url, files
        self.saved = BytesIO()

    async def ask(self, method: str, path: str, body: Any = None, save: bool = False) -> None:
        content = {"data": _in_pieces(body)} if isinstance(body, bytes) else {"json": body}
        headers = {"Authorization": f"Bearer {logs.KEY}"}
        async with self.session.request(method, self.url + path, headers=headers, **content) as response:
            self.saved = BytesIO() if save else self.saved
            async for piece in response.content.iter_chunked(_PIECE):
                if save:
                    self.saved.write(piece)


async def _in_pieces(file: bytes) -> AsyncIterator[bytes]:
    """aiohttp would copy a whole file, and the steady table would wait for that."""
    for start in range(0, len(file), _PIECE):
        yield file[start : start + _PIECE]
        await asyncio.sleep(0)


Case = Callable[[Client], Awaitable[object]]


def get(*paths: str) -> Case:
    async def each_in_turn(client: Client) -> None:
        for path in paths:
            await client.ask("GET", path)

    return each_in_turn


def send(method: str, path: str, body: Any = None) -> Case:
    return lambda client: client.ask(method, path, body)


def upload(club: str, file: str) -> Case:
    return lambda client: client.ask("POST", f"{club}/import", getattr(client.files, file))


def at_once(*cases: Case) -> Case:
    return lambda client: asyncio.gather(*(case(client) for case in cases))


async def _coach(client: Client) -> None:
    async with client.session.ws_connect(f"{client.url}{_LONG}/live") as socket:
        await socket.send_json({"key": logs.KEY})
        await socket.send_json({"id": "coach", "move": "set", "settings": {"coach": True}})
        while "odds" not in await socket.receive_json():
            pass


async def _end_and_start(client: Client) -> None:
    """An ending writes the whole record, and the next start lets the game go."""
    for move in ("abandon", "start"):
        async with client.session.get(client.url + _LONG) as response:
            version = (await response.json())["version"]
        await client.ask("POST", f"{_LONG}/moves", {"id": move, "move": move, "version": version})


async def _tournament(client: Client) -> None:
    """Pairs open the most tables. At the largest ones people must meet again, so a draw searches longest."""
    for size in (2, 32):
        body = {"name": "Benchmark", "players": [f"Player {n}" for n in range(512)], "table_size": size, "rounds": 3}
        await client.ask("POST", "/api/tournaments", body | {"key": logs.KEY}, save=True)
        path = f"/api/tournaments/{json.decode(client.saved.getvalue())['id']}"
        for step, action in enumerate(["draw", "end"] * 3):
            await client.ask("POST", f"{path}/{action}", {"id": str(step)})
        await client.ask("GET", f"{path}/export/games.xlsx")
        await client.ask("DELETE", path)


_MANY, _LONG, _ENDED, _FLOODED = (
    f"/api/tables/{code}" for code in (logs.MANY_GAMES, logs.LONG_GAME, logs.LONG_ENDED, logs.FLOODED)
)
_NEW, _WIDE, _FINED, _RESTORED = (f"/api/clubs/{club}" for club in logs.EMPTY_CLUBS)
_CLUB, *_OTHER_CLUBS = (f"/api/clubs/{club}" for club in logs.FULL_CLUBS)

CASES: dict[str, Case] = {
    "nothing, for two seconds": lambda client: asyncio.sleep(2),
    "the OpenAPI document": get("/api/openapi.json"),
    "the games, hands and notations": get(
        "/api/games", *(f"/api/games/{game}/{part}" for game in RULEBOOKS for part in ("hands", "notation"))
    ),
    "all German words": get(f"/words/de/{'+'.join(words.topics('de'))}.json"),
    "the largest QR code": send("POST", "/api/qr", {"text": "x" * 300}),
    "2,000 games of 32: tab": get(f"{_MANY}/tab"),
    "2,000 games of 32: record, faces and rounds": get(f"{_MANY}/record", f"{_MANY}/faces", f"{_MANY}/rounds"),
    "2,000 games of 32: eight tabs at once": at_once(*[get(f"{_MANY}/tab")] * 8),
    "2,000 games of 32: delete": send("DELETE", _MANY),
    "20,000 moves: load": get(_LONG),
    "20,000 moves: rounds and record": get(f"{_LONG}/rounds", f"{_LONG}/record"),
    "20,000 moves: coach": _coach,
    "20,000 moves: end it, and start the next": _end_and_start,
    "20,000 moves: review": get(f"{_ENDED}/games/1/review"),
    "20,000 moves and 10,000 renamings: load": get(_FLOODED),
    "a tournament of 512: draw, export and delete": _tournament,
    "20 MB of games of 32: import CSV": upload(_WIDE, "widest_sheet"),
    "20 MB of games of 32: delete": send("DELETE", _WIDE),
    "250,000 fines: import CSV": upload(_FINED, "kitty"),
    "250,000 fines: accounts, statement and sheet": get(
        f"{_FINED}/kitty", f"{_FINED}/kitty/lines", f"{_FINED}/export/kitty.csv"
    ),
    "250,000 fines: delete": send("DELETE", _FINED),
    "an export of 50,000 results: restore": upload(_RESTORED, "export"),
    "an export that corrects them all: restore": upload(_RESTORED, "corrected_export"),
    "an export that corrects them all: take it back": send("POST", f"{_RESTORED}/history/2/undo", {}),
    "an export of 20 MB of records: restore": upload(_RESTORED, "export_of_records"),
    "an export of 20 MB of records: export it again": get(f"{_RESTORED}/export/club.json"),
    "250,000 results: import CSV": upload(_NEW, "longest_sheet"),
    "250,000 results: export .xlsx": lambda client: client.ask("GET", f"{_NEW}/export/results.xlsx", save=True),
    "500,000 results: load": get(_CLUB),
    "500,000 results: standings, as JSON and sheets": get(
        f"{_CLUB}/standings", f"{_CLUB}/export/standings.csv", f"{_CLUB}/export/standings.xlsx"
    ),
    "500,000 results: kitty and history": get(f"{_CLUB}/kitty", f"{_CLUB}/history"),
    "500,000 results: import half of them again": upload(_CLUB, "longest_sheet"),
    "500,000 results: restore five more": upload(_CLUB, "short_export"),
    "500,000 results: merge two people": send("POST", f"{_CLUB}/people/merge", {"name": "Guest 1", "into": "Loner"}),
    "500,000 results: the last page of 1,000": get(f"{_CLUB}/results?skip=499000&count=1000"),
    "500,000 results: export CSV": get(f"{_CLUB}/export/results.csv"),
    "500,000 results: export everything": get(f"{_CLUB}/export/club.json"),
    "500,000 results: load three more, and evict": get(*_OTHER_CLUBS),
    "250,000 results: import their .xlsx again": lambda client: client.ask(
        "POST", f"{_NEW}/import", client.saved.getvalue()
    ),
    "500,000 results: take back an import": send("POST", f"{_OTHER_CLUBS[-2]}/history/2/undo", {}),
    "500,000 results: delete": send("DELETE", _OTHER_CLUBS[-1]),
    "500,000 results as 1.0.0 stored them: load": get(f"/api/clubs/{logs.OLD_CLUB}"),
}
