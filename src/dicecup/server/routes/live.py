"""A table's socket: a hello, then commands and pings one way, and views the other."""

import asyncio
from typing import Any

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import UNSET

from dicecup.games.errors import DicecupError
from dicecup.server.api import Routes, parse
from dicecup.server.keys import hashed
from dicecup.server.limits import MAX_BODY, REQUESTS
from dicecup.server.messages import FromServer, Hello, Ping
from dicecup.server.phone import Phone
from dicecup.server.refusals import language_of, refusal
from dicecup.server.room import Room
from dicecup.server.services import SERVICES, Services
from dicecup.table.commands import Command

routes = Routes()
SOCKETS = web.AppKey("sockets", set[web.WebSocketResponse])

_HELLO_WITHIN = 10.0
_HEARTBEAT = 30.0
_CLOSE_WITHIN = 2.0
_MESSAGES = (WSMsgType.TEXT, WSMsgType.BINARY)


@routes.add("GET", "/api/tables/{code}/live")
async def live(request: web.Request) -> web.StreamResponse:
    """A WebSocket. The client sends a Hello, then any number of Command and Ping; the server sends FromServer."""
    services = request.app[SERVICES]
    # Compression would cost about 200 KB a socket, to shrink messages of 1 KB.
    socket = web.WebSocketResponse(compress=False, max_msg_size=MAX_BODY, heartbeat=_HEARTBEAT, timeout=_CLOSE_WITHIN)
    client, transport = services.client(request), request.transport
    if not socket.can_prepare(request) or transport is None:
        raise DicecupError("socket-expected")
    with services.limits.socket(client):
        await socket.prepare(request)
        request.app[SOCKETS].add(socket)
        phone = Phone(socket, transport, client, language_of(request))
        try:
            await _serve(request, socket, phone)
        except DicecupError as error:
            await phone.turn_away(error)
        finally:
            request.app[SOCKETS].discard(socket)
    return socket


async def close_sockets(app: web.Application) -> None:
    await asyncio.gather(*(socket.close(code=WSCloseCode.SERVICE_RESTART, drain=False) for socket in app[SOCKETS]))


async def _serve(request: web.Request, socket: web.WebSocketResponse, phone: Phone) -> None:
    services = request.app[SERVICES]
    try:
        first = await socket.receive(_HELLO_WITHIN)
    except TimeoutError:
        raise DicecupError("hello-expected") from None
    if first.type not in _MESSAGES:
        return
    key = parse(first.data, Hello).key
    phone.key = hashed(key) if key else None
    room = await services.room(request, phone.key)
    room.audience.admit(phone, room.state)
    try:
        services.tables.wake(room)
        while (message := await socket.receive()).type in _MESSAGES:
            await _heard(message.data, phone, room, services)
    finally:
        room.audience.dismiss(phone, room.state)


async def _heard(data: str | bytes, phone: Phone, room: Room, services: Services) -> None:
    fields: dict[str, Any] = {}
    try:
        fields = parse(data, dict[str, Any])
        services.limits.spend(REQUESTS, phone.client)
        if "ping" in fields:
            phone.send(FromServer(pong=parse(data, Ping).ping))
            return
        command = _command(fields)
        if not await room.submit(command, phone.key, (phone, command.id)):
            phone.send(FromServer(ack=command.id))
    except DicecupError as error:
        ack = fields.get("id")
        phone.send(FromServer(ack=ack if isinstance(ack, str) else UNSET, error=refusal(error, phone.language)[1]))


def _command(fields: dict[str, Any]) -> Command:
    try:
        return msgspec.convert(fields, Command)
    except msgspec.ValidationError as error:
        raise DicecupError("bad-message", detail=str(error)) from None
