"""A server from its first socket to its last commit."""

import asyncio
import errno
import gc
import logging
import signal
import socket
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from aiohttp import web
from aiohttp.http import HttpProcessingError

from dicecup.errors import DicecupError
from dicecup.server.app import make_app
from dicecup.server.connections import MAX_CONNECTIONS
from dicecup.server.options import Options
from dicecup.server.translation import SERVICE
from dicecup.solver.cache import shared_folder
from dicecup.store.address import open_store

_FINISH_WITHIN = 5.0
# A move lets go of the interpreter's lock many times, and beside a busy thread waits this long to get it back.
_SWITCH_SECONDS = 0.001
# One grouped commit holds more objects than Python's default, and collecting during each costs a tenth of the CPU.
_NEW_OBJECTS_A_COLLECTION = 50_000


@asynccontextmanager
async def serving(host: str, port: int, db: str | None, options: Options) -> AsyncIterator[tuple[int, web.Application]]:
    """Serves while the block runs, and gives the port that it listens on with the application."""
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(_listen(host, port))
        stack.enter_context(shared_folder())
        store = await open_store(db)
        stack.push_async_callback(store.close)
        app = make_app(store, options)
        # No access log, as paths hold table codes; and no word of a malformed request, which would quote its key.
        logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=_FINISH_WITHIN, auto_decompress=False)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        await web.SockSite(runner, listener, backlog=1024).start()
        yield listener.getsockname()[1], app


def run(host: str, port: int, db: str | None, options: Options, ready: Callable[[int, str], None]) -> None:
    """Serves until Ctrl-C or SIGTERM. `ready` is told the port and the store's name."""

    async def until_stopped() -> None:
        stop = asyncio.Event()
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # Windows has only KeyboardInterrupt.
                asyncio.get_running_loop().add_signal_handler(stop_signal, stop.set)
        async with serving(host, port, db, options) as (bound, app):
            sys.setswitchinterval(_SWITCH_SECONDS)
            gc.freeze()  # What start-up has made lives for ever.
            gc.set_threshold(_NEW_OBJECTS_A_COLLECTION)
            ready(bound, app[SERVICE].store.name)
            await stop.wait()

    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=_prepare_platform()) as runner:
        runner.run(until_stopped())


def _is_our_fault(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


def _prepare_platform() -> Callable[[], asyncio.AbstractEventLoop] | None:
    """Asks for enough open files for the sockets, and gives the quickest event loop there is."""
    if sys.platform == "win32":
        return None
    import resource

    import uvloop

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (MAX_CONNECTIONS + 1000, 10_240, hard):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            break
    return uvloop.new_event_loop


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server(
            (host, port), family=family, dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6()
        )
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise DicecupError("port-in-use", port=port) from None
        raise DicecupError("cannot-listen", host=host, port=port, reason=getattr(error, "strerror", error)) from None
