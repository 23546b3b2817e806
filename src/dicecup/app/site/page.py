"""The page as a static host needs it: every address relative, and all that changes in a folder named by its release."""

import json
import re

import msgspec

from dicecup import words
from dicecup.app.site.files import Files, files_under
from dicecup.app.site.packs import SOURCE
from dicecup.table.game_info import all_games

_INSTEAD = "app.instead."
_MANIFEST = "manifest.webmanifest"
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
            files[f"words/{language}/{topic}.json"] = msgspec.json.encode(_texts(language, topic))
    return files | {"app/games.json": msgspec.json.encode(all_games())}


def laid_out(sources: Files, static: str) -> Files:
    """By path in the site. Each `index.html` is a page, and stays where its address says."""
    files = {}
    for name, data in sources.items():
        if name.rpartition("/")[2] == "index.html":
            files[name] = _page(data.decode(), "../" * name.count("/"), static).encode()
        elif name.endswith(".html"):
            files[f"{static}/{name}"] = data.replace(b'"/static/', b'"' + b"../" * name.count("/"))
        elif name != _MANIFEST:
            files[f"{static}/{name}"] = data
    manifest = json.loads(sources[_MANIFEST]) | {"start_url": "./", "scope": "./"}
    icons = {icon["src"]: sources[icon["src"]] for icon in manifest["icons"]}
    # A service worker sees only what lies beside and beneath it.
    return files | icons | {_MANIFEST: json.dumps(manifest).encode(), "offline.js": sources["app/offline.js"]}


def _page(html: str, root: str, static: str) -> str:
    html = html.replace("<html ", "<html data-app ", 1)
    html = re.sub(r' *<link rel="manifest".*\n', "", html)
    additions = [
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f'<link rel="manifest" href="{root}{_MANIFEST}">',
        '<link rel="stylesheet" href="/static/app/app.css">',
    ]
    html = html.replace("<title>", "\n    ".join([*additions, "<title>"]), 1)
    html = _MAIN_SCRIPT.sub(
        r'<link rel="modulepreload" href="/static/\1" id="screen">\n'
        r'    <script type="module" src="/static/app/start.js">',
        html,
    )
    return html.replace('"/static/', f'"{root}{static}/')


def _texts(language: str, topic: str) -> dict[str, str]:
    """What speaks of a server or a table's code is said in other words."""
    own = words.topic_texts(language, "app")
    return {key: own.get(_INSTEAD + key, text) for key, text in words.page_texts(language, topic).items()}
