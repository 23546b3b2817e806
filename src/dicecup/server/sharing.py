"""What only a server can say: how other phones reach it, and whether it has a legal notice."""

import msgspec
from aiohttp import web
from msgspec import Struct

from dicecup.server.addresses import base_url
from dicecup.server.translation import OPTIONS, response
from dicecup.service.call import Reply
from dicecup.service.operation import Signature


class ServerInfo(Struct, omit_defaults=True):
    """`url` is for links to other phones, null if the one that you used will do. `legal`: there is a page /legal."""

    url: str | None
    legal: bool = False


SIGNATURE = Signature("GET", "/api/server", "How other phones reach this server.", answer=ServerInfo)


async def server_info(request: web.Request) -> web.Response:
    options = request.app[OPTIONS]
    return response(Reply(msgspec.json.encode(ServerInfo(base_url(request, options), bool(options.legal)))))
