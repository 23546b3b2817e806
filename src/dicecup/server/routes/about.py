"""What does not depend on a table: the games, this server, and QR codes."""

import asyncio
from collections import ChainMap
from typing import Annotated

import segno
from aiohttp import web
from msgspec import Meta, Struct

from dicecup.games.catalogue import RULEBOOKS, referee_for, resolve_rules
from dicecup.games.dice import Dice
from dicecup.games.rules import CLASSIC
from dicecup.games.turn import TurnRules
from dicecup.server.addresses import base_url
from dicecup.server.api import Routes, answer, read_json
from dicecup.server.limits import PICTURES
from dicecup.server.services import SERVICES

routes = Routes()


class RuleInfo(Struct):
    name: str
    values: tuple[str, ...]
    default: str


class GameInfo(Struct):
    """A preset lists the value of every house rule."""

    game: str
    dice: int
    house_rules: list[RuleInfo]
    presets: dict[str, dict[str, str]]


class Games(Struct):
    games: list[GameInfo]


class HandInfo(Struct):
    hand: str
    dice: Dice
    price: int | None


class Hands(Struct):
    hands: list[HandInfo]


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
    found = []
    for game, book in RULEBOOKS.items():
        presets = {preset: dict(book.resolve(preset).house) for preset in book.presets}
        dice = referee_for(book.resolve()).turn.dice
        found.append(GameInfo(game, dice, [RuleInfo(*rule) for rule in book.house_rules], presets))
    return answer(Games(found))


@routes.add("GET", "/api/games/{game}/hands", answer=Hands)
async def hands(request: web.Request) -> web.Response:
    """The hands that can be thrown, best first, with an example each. The query gives `rules` and any house rules."""
    request.app[SERVICES].spend(PICTURES, request)
    house = dict(request.query)
    preset = house.pop("rules", CLASSIC)
    referee = referee_for(resolve_rules(request.match_info["game"], preset, house))
    return answer(Hands(await asyncio.to_thread(_hands, referee.turn)))


def _hands(rules: TurnRules) -> list[HandInfo]:
    examples = ChainMap(*(dict(rules.possible_hands(throws)) for throws in range(1, rules.max_throws + 1)))
    return [HandInfo(hand, examples[hand], rules.prices.get(hand)) for hand in rules.hands[::-1] if hand in examples]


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
