"""Reads a request's body, within limits of size and time."""

import asyncio
import io
from collections.abc import Callable

from aiohttp import web

from dicecup.errors import DicecupError, TooLarge, TooSlow

MAX_BODY = 16 * 1024  # bytes, of a request and of a socket's message alike
# A body may pause this long. In all it has that long, and the time that the largest would take on a slow line.
LONGEST_PAUSE = 20.0
_SLOW_LINE = 100_000  # bytes a second


async def read_bytes(request: web.Request, most: int = MAX_BODY, take: Callable[[int], None] | None = None) -> bytes:
    """The body, if it comes whole and in time. `take` is told the size of each piece, and may refuse it."""
    body = io.BytesIO()
    clock = asyncio.get_running_loop().time
    deadline = clock() + LONGEST_PAUSE + most / _SLOW_LINE
    try:
        while (request.content_length or 0) <= most:
            async with asyncio.timeout_at(min(deadline, clock() + LONGEST_PAUSE)):
                chunk = await request.content.readany()
            if not chunk:
                return body.getvalue()
            if body.tell() + len(chunk) > most:
                break
            if take:
                take(len(chunk))
            body.write(chunk)
    except TimeoutError:
        raise TooSlow("too-slow") from None
    except (web.RequestPayloadError, ConnectionError):
        raise DicecupError("bad-message") from None
    finally:
        body.close()  # An error's traceback would keep the bytes.
    raise TooLarge("too-large", kilobytes=most // 1024)
