"""The page's files and words, compressed once and revalidated by their hash."""

import gzip
import hashlib
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from aiohttp import web

from dicecup import words
from dicecup.errors import Unknown
from dicecup.service.tables.codes import read_code

_WEB = Path(__file__).parents[1] / "web"
# Each with the file that it is in a site with the app.
_PAGES = {
    "/": "index.html",
    "/t/{code}": "t.html",
    "/t/{code}/screen": "t.html",
    "/club": "club.html",
    "/tournament": "tournament.html",
}
# A worker goes by the policy that comes with its script. Pyodide is handed to it in blobs.
_WORKERS_POLICY = "default-src 'none'; script-src 'self' blob: 'wasm-unsafe-eval'; connect-src 'self'"
# Only one that begins its line is sure to lie in no string or pattern.
_COMMENT = re.compile(rb"^ *(//[^\n]*|/\*.*?\*/)", re.MULTILINE | re.DOTALL)
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".pack": "application/octet-stream",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".webmanifest": "application/manifest+json",
    ".webp": "image/webp",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}


class _Asset(NamedTuple):
    plain: bytes
    compressed: bytes
    media_type: str
    etag: str


def page_routes(site: Mapping[str, bytes | Path] | None = None) -> Iterator[web.RouteDef]:
    """Each file has a route of its own, so no path from a request ever reaches the disk."""
    yield from _site_routes(site) if site else _plain_routes()
    yield web.get("/words/{language}/{topics}.json", _serve_words)


def _plain_routes() -> Iterator[web.RouteDef]:
    files = {
        f"/static/{path.relative_to(_WEB).as_posix()}": path for path in _WEB.rglob("*") if path.suffix in _MEDIA_TYPES
    }
    for route, path in (files | dict.fromkeys(_PAGES, _WEB / "index.html")).items():

        async def serve(request: web.Request, path: Path = path) -> web.Response:
            return _send(request, _file(path, path.stat().st_mtime_ns))

        yield web.get(route, serve)


def _site_routes(site: Mapping[str, bytes | Path]) -> Iterator[web.RouteDef]:
    asset = cache(_asset)
    for route, name in ({f"/{name}": name for name in site if name not in _PAGES.values()} | _PAGES).items():

        async def serve(request: web.Request, name: str = name) -> web.StreamResponse:
            file = site[name]
            answer = (
                web.FileResponse(file) if isinstance(file, Path) else _send(request, asset(file, Path(name).suffix))
            )
            if name.startswith("static-"):
                answer.headers["Cache-Control"] = "max-age=31536000, immutable"
            if "/workers/" in name:
                answer.headers["Content-Security-Policy"] = _WORKERS_POLICY
            return answer

        yield web.get(route, serve)


def page_meant(path: str) -> str:
    """Where someone wants to go who typed an address that is no page. If that is unclear, home."""
    match [part for part in path.lower().split("/") if part]:
        case ["club" | "tournament" as page]:
            return f"/{page}"
        case ["t", code, *rest] | [code, *rest]:
            with suppress(Unknown):
                return f"/t/{read_code(code)}" + "/screen" * (rest == ["screen"])
    return "/"


async def _serve_words(request: web.Request) -> web.Response:
    language, topics = request.match_info["language"], frozenset(request.match_info["topics"].split("+"))
    if language not in words.LANGUAGES or not topics <= set(words.topics(language)):
        raise Unknown("no-such-route")
    return _send(request, _words(language, topics))


@lru_cache(maxsize=512)
def _file(path: Path, modified: int) -> _Asset:
    return _asset(path.read_bytes(), path.suffix)


@lru_cache(maxsize=64)
def _words(language: str, topics: frozenset[str]) -> _Asset:
    texts = {key: text for topic in sorted(topics) for key, text in words.page_texts(language, topic).items()}
    return _asset(msgspec.json.encode(texts), ".json")


def _asset(data: bytes, suffix: str) -> _Asset:
    if suffix in (".js", ".css"):
        # Comments are a sixth of a first load. Their lines stay, so that an error names the right one.
        data = _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), data)
    etag = f'W/"{hashlib.sha256(data).hexdigest()[:16]}"'
    return _Asset(data, gzip.compress(data, mtime=0), _MEDIA_TYPES[suffix], etag)


def _send(request: web.Request, asset: _Asset) -> web.Response:
    headers = {"ETag": asset.etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if asset.etag in request.headers.get("If-None-Match", ""):
        return web.Response(status=304, headers=headers)
    headers["Content-Type"] = asset.media_type
    if "gzip" in request.headers.get("Accept-Encoding", "") and len(asset.compressed) < len(asset.plain):
        return web.Response(body=asset.compressed, headers=headers | {"Content-Encoding": "gzip"})
    return web.Response(body=asset.plain, headers=headers)
