"""Two pages that need no other file: the host's legal notice, and what a stranger gets over plain http."""

import base64
import hashlib
from html import escape

from aiohttp import web

from dicecup.errors import Forbidden, Unknown
from dicecup.server.translation import OPTIONS, language, response
from dicecup.service.operation import refused
from dicecup.words import say

_STYLE = (
    "body{max-width:40rem;margin:auto;padding:1rem;background:#140b06;color:#f8ecd4;font:100%/1.5 system-ui,sans-serif}"
    "h1,a{color:#f5b942}h1{font:700 1.6rem/1.2 rockwell,georgia,serif}a{display:inline-block;padding:.7rem 0}"
    "p{white-space:pre-wrap;overflow-wrap:anywhere}"
)
_STYLE_HASH = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
_POLICY = f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; base-uri 'none'; frame-ancestors 'none'"


async def legal_notice(request: web.Request) -> web.Response:
    if not (text := request.app[OPTIONS].legal):
        raise Unknown("no-such-route")
    lang = language(request)
    return _page(200, lang, say("page.legal", lang), _link("/", say("page.menu.home", lang)), _paragraph(text))


def https_needed(request: web.Request) -> web.Response:
    """A program gets a refusal, and a person a page."""
    lang = language(request)
    if request.path.startswith("/api/"):
        return response(refused(Forbidden("https-needed"), lang))
    url = request.app[OPTIONS].public_url or ""
    # A link and no redirect, which would go round for ever behind a proxy that misreports the scheme.
    way_on = _link(url + request.rel_url.raw_path, url) if url.startswith("https:") else ""
    why, *advice = (_paragraph(say(f"https.{part}", lang)) for part in ("why", "players", "hosts"))
    return _page(403, lang, say("https.title", lang), why, way_on, *advice)


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _link(address: str, text: str) -> str:
    return f'<a href="{escape(address)}">{escape(text)}</a>'


def _page(status: int, lang: str, title: str, *parts: str) -> web.Response:
    html = (
        f'<!doctype html><html lang="{lang}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style><main><h1>{escape(title)}</h1>{''.join(parts)}</main>"
    )
    return web.Response(
        status=status, text=html, content_type="text/html", headers={"Content-Security-Policy": _POLICY}
    )
