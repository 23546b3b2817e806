"""`python -m tests.released.freeze_rule_sets` adds the sets of rules that a phone keeps, and the links to them."""

import json
import tempfile
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import Page

from tests.support.browser import Phones, launch_chromium
from tests.support.client import ask, ok
from tests.support.rule_sets import keep_as, link_of, open_sharing
from tests.support.server import ThreadServer
from tests.web.tables import button, table_of

NAME = "Hirsch & Söhne"


def rules_of_new_table(page: Page, server: ThreadServer) -> dict:
    button(page, "Open a table").click()
    settings = table_of(server, page).get()["settings"]
    return {part: settings[part] for part in ("game", "rules", "house")}


def freeze_rule_sets(into: Path, phones: Phones, server: ThreadServer) -> None:
    """One set for each game, with every house rule at its last value."""
    page, sets = phones.open(server.url), []
    for book in ok(ask(f"{server.url}/api/games"))["games"]:
        house = {rule["name"]: rule["values"][-1] for rule in book["house_rules"]}
        page.goto(f"{server.url}/#{urlencode({'rules': [*book['presets']][-1], **house, 'game': book['game']})}")
        button(page.locator("dialog"), "Play by these rules").click()
        open_sharing(page)
        keep_as(page, NAME)
        link = urlsplit(link_of(page)).fragment
        button(page, "Close").click()
        sets.append({"name": NAME, "link": link, "plays": rules_of_new_table(page, server)})
    stored = json.loads(page.evaluate("localStorage['dicecup.rule-sets']"))
    with (into / "rule-sets.json").open("x", encoding="utf-8") as file:
        print(json.dumps({"stored": stored, "sets": sets}, ensure_ascii=False, indent=1), file=file)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary, launch_chromium() as browser:
        running = ThreadServer(Path(temporary, "dicecup.db"))
        freeze_rule_sets(Path(__file__).parent / version("dicecup"), Phones(browser), running)
