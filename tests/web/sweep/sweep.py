"""From a scene, a thumb finds its own way to every control, and taps it twice.

The second tap falls once the first has done all that it does, on whatever is then under the thumb, and must get through
to nothing. So no scene is played twice for a comparison. Each tap carries its own time, so the test never waits.
"""

import re
import time
from functools import cache
from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dicecup.server import pages

SCRIPT = "".join(Path(__file__).with_name(name).read_text("utf-8") for name in ("settling.js", "thumb.js"))
GAPS = (0.15, 0.25)
_hours = count(1)


def with_watched_imports(name: str, data: bytes) -> bytes:
    """No script can see that an `import()` is under way, so that is written into the page's modules."""
    watched = b'((path) => ("awaited" in self ? awaited(import(path)) : import(path)))('
    return re.sub(rb"\bimport\(", watched, data) if name.endswith(".js") else data


@pytest.fixture
def watched_imports(monkeypatch):
    file = pages._file

    @cache
    def watched(path, modified):
        return pages._asset(with_watched_imports(path.name, file(path, modified).plain), path.suffix)

    monkeypatch.setattr(pages, "_file", watched)


class Thumb:
    """Its clock runs ahead of the page's and of earlier thumbs', so that whatever it aims at has long been in sight."""

    def __init__(self, page):
        self.page, self.now = page, time.time() + 3600 * next(_hours)
        self._browser = page.context.new_cdp_session(page)

    def tap(self, spot, after=1.0):
        self.now += after
        click = {"x": spot["x"], "y": spot["y"], "button": "left", "clickCount": 1, "timestamp": self.now}
        for kind in "mousePressed", "mouseReleased":
            self._browser.send("Input.dispatchMouseEvent", {"type": kind, **click})

    def taps(self, control, *gaps):
        expect(control).to_be_enabled()
        box = control.bounding_box()
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for gap in (1.0, *gaps):
            self.tap(spot, gap)
        return spot


class Sweep:
    """Taps one control of each kind. `open_scene` gives the scene afresh, for when a tap has ended what led on."""

    def __init__(self, open_scene, done):
        self._open_scene, self._done = open_scene, done
        self._ways = {}  # to each kind of control: the taps after which it was first seen
        self._start()

    def slips(self):
        """Each as it is found: the kind of control, and what its second tap got through to."""
        tried = {kind for kind in self._done if not kind.endswith("Menu")}  # It has other rows in each scene.
        while left := [kind for kind in self._ways if kind not in tried]:
            # Closing comes last, and what is in front saves a way there.
            kind = min(left, key=lambda kind: (kind not in self._in_front, kind.endswith(("Close", "Cancel"))))
            tried.add(kind)
            if self._reach(kind) and self._tap(kind):
                self._done.add(kind)
                print(kind)
                yield from self._tap_again(kind)

    def _start(self):
        self._page = self._open_scene()
        self._thumb = Thumb(self._page)
        self._look(())

    def _look(self, way):
        self._in_front = self._page.evaluate("thumb.look()")
        for kind in self._in_front:
            self._ways.setdefault(kind, way)

    def _reach(self, kind):
        if kind in self._in_front:
            return True
        self._page.evaluate("thumb.closeDialogs()")
        self._look(())
        if self._walk_to(kind):
            return True
        self._start()
        return self._walk_to(kind)

    def _walk_to(self, kind):
        for step in self._ways[kind]:
            if kind not in self._in_front and step in self._in_front:
                self._tap(step)
        return kind in self._in_front

    def _tap(self, kind):
        self._spot = self._page.evaluate("(kind) => thumb.aim(kind)", kind)
        if not self._spot:
            return False
        self._thumb.tap(self._spot)
        self._look((*self._ways[kind], kind))
        return self._page.evaluate("thumb.reached()")

    def _tap_again(self, kind):
        self._thumb.tap(self._spot, GAPS[len(self._done) % 2])
        if reached := self._page.evaluate("thumb.reached()"):
            self._look((*self._ways[kind], kind))
            if not self._spot["repeats"]:
                yield kind, reached
