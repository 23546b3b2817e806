"""What only a server can say: how other phones reach it, and whether it has a legal notice."""

from functools import partial
from typing import Annotated

import msgspec
import segno
from aiohttp import web
from msgspec import Meta, Struct

from dicecup.server.addresses import base_url
from dicecup.server.translation import OPTIONS, response
from dicecup.service.call import ApiCall, Reply
from dicecup.service.limits import PICTURES
from dicecup.service.operation import Operations, Signature

operations = Operations()


class ServerInfo(Struct, omit_defaults=True):
    """`url` is for links to other phones, null if the one that you used will do. `legal`: there is a page /legal."""

    url: str | None
    legal: bool = False


class QrText(Struct, forbid_unknown_fields=True):
    text: Annotated[str, Meta(pattern=r"^[ -~]+$", max_length=300)]


class QrCode(Struct):
    """A row of modules a string, with 1 for dark, and no border."""

    rows: list[str]


SIGNATURE = Signature("GET", "/api/server", "How other phones reach this server.", answer=ServerInfo)


async def server_info(request: web.Request) -> web.Response:
    options = request.app[OPTIONS]
    return response(Reply(msgspec.json.encode(ServerInfo(base_url(request, options), bool(options.legal)))))


@operations.add("POST", "/api/qr")
async def qr_code(call: ApiCall, body: QrText) -> QrCode:
    """A QR code. It is a POST so that a private link is in no path or query."""
    call.spend(PICTURES)
    code = await call.service.runtime.run_slow(partial(segno.make_qr, body.text, error="m"))
    return QrCode(["".join(map(str, row)) for row in code.matrix])
