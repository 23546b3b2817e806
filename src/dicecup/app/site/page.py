"""The page as the app needs it: all that changes lies in a folder that is named by its release."""

import json
import re

import msgspec

from dicecup import words
from dicecup.app.site.files import Files, files_under
from dicecup.app.site.packs import SOURCE
from dicecup.table.game_info import all_games

_PAGE, _MANIFEST = "index.html", "manifest.webmanifest"
_POLICY = (
    "default-src 'none'; script-src 'self'; worker-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "font-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'"
)
_MAIN_SCRIPT = re.compile(r'<script type="module" src="/static/([^"]+)">')


def page_sources() -> Files:
    """`web/`, with the words, and with the one answer that the home page needs before Python has started."""
    files = {name: data for name, data in files_under(SOURCE / "web").items() if not name.endswith(".d.ts")}
    for language in words.LANGUAGES:
        for topic in words.topics(language):
            files[f"words/{language}/{topic}.json"] = msgspec.json.encode(words.page_texts(language, topic))
    return files | {"games.json": msgspec.json.encode(all_games())}


def laid_out(sources: Files, static: str, served: bool = False) -> Files:
    """By path in the site. A static host may have it under any path, and a server that has `served` it at its root."""
    html = sources[_PAGE].decode()
    if served:
        pages = dict.fromkeys([_PAGE, "club.html", "tournament.html"], _page(_with_app(html), "/", static, "served"))
        # Whoever only joins a table is spared the app.
        files = pages | {"t.html": _page(html, "/", static, "served")}
    else:
        names = [_PAGE, f"club/{_PAGE}", f"tournament/{_PAGE}"]
        files = {name: _page(_with_app(html), "../" * name.count("/"), static, "static") for name in names}
    for name, data in sources.items():
        if name not in (_PAGE, _MANIFEST):
            relative = b'"' + b"../" * name.count("/")
            files[f"{static}/{name}"] = data.replace(b'"/static/', relative) if name.endswith(".html") else data
    manifest = json.loads(sources[_MANIFEST]) | {"start_url": "./", "scope": "./"}
    icons = {icon["src"]: sources[icon["src"]] for icon in manifest["icons"]}
    # A service worker sees only what lies beside and beneath it.
    return files | icons | {_MANIFEST: json.dumps(manifest).encode(), "offline.js": sources["app/offline.js"]}


def _with_app(html: str) -> str:
    html = html.replace("<html ", "<html data-app ", 1)
    return _MAIN_SCRIPT.sub(
        r'<link rel="stylesheet" href="/static/app/app.css">\n'
        r'    <link rel="modulepreload" href="/static/\1" id="screen">\n'
        r'    <script type="module" src="/static/app/start.js">',
        html,
    )


def _page(html: str, root: str, static: str, built: str) -> bytes:
    html = html.replace("<html ", f'<html data-built="{built}" ', 1).replace(
        f'"/static/{_MANIFEST}', f'"{root}{_MANIFEST}'
    )
    html = html.replace("<title>", f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n    <title>', 1)
    return html.replace('"/static/', f'"{root}{static}/').encode()
