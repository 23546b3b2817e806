"""QR codes, for the links that pass from one phone to another."""

from functools import partial
from typing import Annotated

from msgspec import Meta, Struct

from dicecup.service.call import ApiCall
from dicecup.service.limits import PICTURES
from dicecup.service.operation import Operations

operations = Operations()


class QrText(Struct, forbid_unknown_fields=True):
    text: Annotated[str, Meta(pattern=r"^[ -~]+$", max_length=800)]


class QrCode(Struct):
    """A row of modules a string, with 1 for dark, and no border."""

    rows: list[str]


@operations.add("POST", "/api/qr")
async def qr_code(call: ApiCall, body: QrText) -> QrCode:
    """A QR code. It is a POST so that a private link is in no path or query."""
    call.spend(PICTURES)
    return await call.service.runtime.run_slow(partial(_code_of, body.text))


def _code_of(text: str) -> QrCode:
    import segno  # A phone fetches it only after the game has started.

    return QrCode(["".join(map(str, row)) for row in segno.make_qr(text, error="m").matrix])
