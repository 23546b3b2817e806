"""`dicecup serve`: tables for phones."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from dicecup.cli.options import Db, Language
from dicecup.errors import DicecupError
from dicecup.words import DEFAULT_LANGUAGE, say

_EVERY_ADDRESS = ("0.0.0.0", "::")
_SLOWEST_PACE = 10
_LONGEST_NOTICE = 500_000
_DOCUMENTS = (b"%PDF", b"{\\rtf", b"PK\3\4")


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on; phones need the default.")] = "0.0.0.0",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 takes a free one.")] = 8421,
    db: Db = None,
    public_url: Annotated[str | None, typer.Option(help="The address for links and the QR code.")] = None,
    trusted_proxy: Annotated[
        list[str] | None, typer.Option(help="An address or network whose X-Forwarded-For counts. May be repeated.")
    ] = None,
    app: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Also serve the app that `dicecup app DIR` has built.")
    ] = None,
    legal: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your legal notice and privacy text, as plain text.")
    ] = None,
    no_rate_limit: Annotated[bool, typer.Option("--no-rate-limit", help="Lift the limits on each client.")] = False,
    pace: Annotated[float, typer.Option(help="Scales the pauses of bots and the timers, from 0 to 10.")] = 1.0,
    language: Language = DEFAULT_LANGUAGE,
) -> None:
    """Serve tables to phones."""
    import logging
    from ipaddress import ip_network

    from dicecup.server.options import Options
    from dicecup.server.running import run

    if not 0 <= pace <= _SLOWEST_PACE:  # Typer's own `min` and `max` let nan through.
        raise DicecupError("not-a-number", option="--pace", least=0, most=_SLOWEST_PACE, value=f"{pace:g}")
    try:
        proxies = tuple(ip_network(proxy, strict=False) for proxy in trusted_proxy or ())
    except ValueError as error:
        raise DicecupError("bad-proxy", detail=str(error)) from None
    options = Options(
        public_url=None if public_url is None else _origin(public_url),
        on_the_network=host in _EVERY_ADDRESS,
        rate_limit=not no_rate_limit,
        trusted_proxies=proxies,
        legal=None if legal is None else _notice(legal),
        site=None if app is None else _site(app),
        pace=pace,
    )
    logging.basicConfig(format="%(asctime)s dicecup: %(message)s")
    run(host, port, db, options, lambda bound, store: _announce(host, bound, options.public_url, store, language))


def _site(folder: Path) -> dict[str, bytes | Path]:
    from dicecup.app.site.build import served_site

    return served_site(folder)


def _origin(url: str) -> str:
    import re

    if not re.fullmatch(r"https?://[\w.:\[\]-]+/?", url, re.ASCII):
        raise DicecupError("bad-public-url", url=url)
    return url.rstrip("/")


def _notice(file: Path) -> str:
    from dicecup.record.text import decoded_lines

    try:
        with file.open("rb") as opened:
            data = opened.read(_LONGEST_NOTICE + 1)
    except OSError as error:
        raise DicecupError("legal-unreadable", file=str(file), reason=error.strerror) from None
    if len(data) <= _LONGEST_NOTICE and not data.startswith(_DOCUMENTS):
        with suppress(DicecupError):
            if text := "\n".join(decoded_lines(data)).strip():
                return text
    raise DicecupError("legal-not-text", file=str(file), most=_LONGEST_NOTICE // 1000)


def _announce(host: str, port: int, public_url: str | None, store: str, language: str) -> None:
    import sys

    import segno

    from dicecup.cli.console import plain
    from dicecup.server.addresses import lan_addresses, url_of

    hosts = [*lan_addresses(), "127.0.0.1"] if host in _EVERY_ADDRESS else [host]
    best, *others = [*filter(None, [public_url]), *(url_of(each, port) for each in hosts)]
    print(say("serve.at", language, url=best))
    with suppress(UnicodeEncodeError):  # Not every terminal has block characters.
        segno.make_qr(best).terminal(compact=True, border=2)
    if others:
        print(say("serve.also", language, urls=others))
    if host in _EVERY_ADDRESS and len(hosts) == 1 and not public_url:
        print(say("serve.no-network", language))
    print(say("serve.store", language, store=plain(store)))
    sys.stdout.flush()
