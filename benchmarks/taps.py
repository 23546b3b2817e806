"""The taps and the animation time of a game on the real page: `python -m benchmarks.taps [GAMES [GAME PRESET]]`.

Four players share one phone, and choose as the `regular` bot does. Each game is played with `together` off and on, with
the same dice. Time is that of the page's own waits, on a clock that skips them, so the machine's speed plays no part.
"""

import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from playwright.sync_api import Page

from benchmarks.tables import label, presets, print_table
from dicecup import BOTS, Game, read_record
from dicecup.games.rules import Rules
from tests.support.browser import PATIENCE_MS, Phones, launch_chromium
from tests.support.client import TableClient, ok
from tests.support.server import ThreadServer

PLAYERS = ("Anna", "Ben", "Cem", "Dora")
GAMES = 21
POLL_MS = 5
# A shared phone could be tapped on at once, but the table reads each result for as long as the other phones show it.
RESULT_SECONDS = 2.4
FINGER = Path(__file__).with_suffix(".js").read_text("utf-8")


class Cost(NamedTuple):
    taps: int
    seconds: float
    moves: tuple[Any, ...]


def play(page: Page, server: ThreadServer, **settings: Any) -> Cost:
    """One game, from its roll-off to the bill."""
    table = TableClient(server, **settings)
    for name in PLAYERS:
        ok(table.join(name, by="host"))
    table.start()
    page.evaluate(
        '([name, key]) => (localStorage[name] = `"${key}"`)', [f"dicecup.key.{table.code}", table.key("host")]
    )
    page.goto(f"{server.url}/t/{table.code}")
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        game = _game_after(connection, table.code, steps=-1)
        while not game.over:
            move, made = BOTS["regular"](game), len(game.steps)
            page.evaluate("makeMove", _how_to_tap(game, move))
            game = _game_after(connection, table.code, made)
            if game.steps[made].move != move:
                raise RuntimeError(f"the taps for {move!r} made {game.steps[made].move!r}")
    totals = page.evaluate("totals")
    return Cost(totals["taps"], totals["seconds"] + RESULT_SECONDS * totals["results"], tuple(game.steps))


def _game_after(connection: HTTPConnection, code: str, steps: int) -> Game:
    """The table's game, once it has more than this many steps."""
    for _ in range(PATIENCE_MS // POLL_MS):
        time.sleep(POLL_MS / 1000)
        connection.request("GET", f"/api/tables/{code}/record")
        game = read_record(connection.getresponse().read().decode()).game
        if len(game.steps) > steps:
            return game
    raise TimeoutError("the page's move did not arrive")


def _how_to_tap(game: Game, move: str) -> dict[str, Any]:
    verb, *rest = move.split()
    if verb in ("stand", "lift"):
        return {"button": verb}
    kept = tuple(map(int, rest[0])) if verb == "keep" else ()
    return {"button": move[-5:], "kept": kept, "turned": (Counter(kept) - Counter(game.turn.dice)).total()}


def costs(phones: Phones, games: int, **settings: Any) -> list[Cost]:
    """A new server throws the same dice as the last."""
    with tempfile.TemporaryDirectory() as folder:
        server = ThreadServer(Path(folder) / "dicecup.db")
        try:
            page = phones.open(f"{server.url}/healthz", motion=True, script=FINGER)
            return [play(page, server, **settings) for _ in range(games)]
        finally:
            phones.close()
            server.stop()


def row(phones: Phones, games: int, rules: Rules) -> list[object]:
    apart, together = (costs(phones, games, game=rules.game, rules=rules.preset, together=on) for on in (False, True))
    if [cost.moves for cost in apart] != [cost.moves for cost in together]:
        raise RuntimeError("throwing together changed a game")
    taps = [median(cost.taps for cost in side) for side in (apart, together)]
    before, after = (median(cost.seconds for cost in side) for side in (apart, together))
    return [label(rules), *taps, f"{before:.0f} s", f"{after:.0f} s", f"{after / before:.2f}"]


def main(arguments: list[str]) -> None:
    games = int(arguments[0]) if arguments else GAMES
    chosen = [rules for rules in presets() if arguments[1:] in ([], [rules.game, rules.preset])]
    columns = ["table", "taps, one by one", "taps, together", "time, one by one", "time, together", "ratio"]
    with launch_chromium() as browser:
        phones = Phones(browser)
        rows = (row(phones, games, rules) for rules in chosen)
        print_table(f"Medians of {games} games of four", columns, rows)


if __name__ == "__main__":
    main(sys.argv[1:])
