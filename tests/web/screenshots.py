"""Writes a picture of every screen to screenshots/: `python -m tests.web.screenshots [STOP...]`."""

import sys
import tempfile
from pathlib import Path

from tests.support.browser import Phones, launch_chromium
from tests.support.server import ThreadServer
from tests.web.tour import STOPS

FOLDER = Path(__file__).parents[2] / "screenshots"


def main(wanted: list[str]) -> None:
    with launch_chromium() as browser:
        for stop in STOPS:
            if not wanted or stop.__name__ in wanted:
                _photograph(stop, Phones(browser))


def _photograph(stop, phones: Phones) -> None:
    with tempfile.TemporaryDirectory() as folder:
        server = ThreadServer(Path(folder) / "dicecup.db", pace=1.0)
        try:
            for name, page in stop(server, phones):
                page.screenshot(path=FOLDER / f"{name}.png")
                print(FOLDER / f"{name}.png", *phones.errors)
        finally:
            phones.close()
            server.stop()


if __name__ == "__main__":
    main(sys.argv[1:])
