"""What does not depend on a table: the games, this server, and QR codes."""

import asyncio
from typing import Annotated

import segno
from aiohttp import web
from msgspec import Meta, Struct

from dicecup.games.catalogue import resolve_rules
from dicecup.games.rules import CLASSIC, Rules
from dicecup.server.addresses import base_url
from dicecup.server.api import Routes, answer, read_json
from dicecup.server.limits import PICTURES
from dicecup.server.services import SERVICES
from dicecup.table.game_info import Games, Hands, Notations, all_games, hands_of, notation_of

routes = Routes()


class ServerInfo(Struct):
    """`url` is the address for links to other phones; null if the one that you used will do."""

    url: str | None


class QrText(Struct, forbid_unknown_fields=True):
    text: Annotated[str, Meta(pattern=r"^[ -~]+$", max_length=300)]


class QrCode(Struct):
    """A row of modules a string, with 1 for dark, and no border."""

    rows: list[str]


class Health(Struct):
    ok: bool


@routes.add("GET", "/healthz", answer=Health)
async def health(request: web.Request) -> web.Response:
    """200 while the store can be reached."""
    await request.app[SERVICES].store.ping()
    return answer(Health(ok=True))


@routes.add("GET", "/api/games", answer=Games)
async def games(request: web.Request) -> web.Response:
    """The games, their house rules and their presets."""
    return answer(all_games())


@routes.add("GET", "/api/games/{game}/hands", answer=Hands)
async def hands(request: web.Request) -> web.Response:
    """The hands that can be thrown, best first, with an example each. The query gives `rules` and any house rules."""
    request.app[SERVICES].spend(PICTURES, request)
    return answer(await asyncio.to_thread(hands_of, _rules_asked_for(request)))


@routes.add("GET", "/api/games/{game}/notation", answer=Notations)
async def notation(request: web.Request) -> web.Response:
    """How each hand is shown, and its keys on the keypad for real dice. The query is that of `hands`."""
    request.app[SERVICES].spend(PICTURES, request)
    return answer(notation_of(_rules_asked_for(request)))


def _rules_asked_for(request: web.Request) -> Rules:
    house = dict(request.query)
    preset = house.pop("rules", CLASSIC)
    return resolve_rules(request.match_info["game"], preset, house)


@routes.add("GET", "/api/server", answer=ServerInfo)
async def server(request: web.Request) -> web.Response:
    """How other phones reach this server."""
    return answer(ServerInfo(base_url(request, request.app[SERVICES].options)))


@routes.add("POST", "/api/qr", body=QrText, answer=QrCode)
async def qr_code(request: web.Request) -> web.Response:
    """A QR code. It is a POST so that a private link is in no path or query."""
    request.app[SERVICES].spend(PICTURES, request)
    text = (await read_json(request, QrText)).text
    code = await asyncio.to_thread(segno.make_qr, text, error="m")
    return answer(QrCode(["".join(map(str, row)) for row in code.matrix]))
