"""Chromium is told that it lacks the newer CSS. The fallback then takes all of that out, and must draw the same."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import LANDSCAPE, SMALL, TV
from tests.support.client import TableClient
from tests.web.tables import phone_of, play_until, turn_of
from tests.web.test_screens import WEB

OLDER = "CSS.supports = () => false"
_NEWER_CSS = r"""() => {
    const texts = (sheet) => [...sheet.cssRules].flatMap((rule) => rule.styleSheet ? texts(rule.styleSheet)
        : rule instanceof CSSKeyframesRule ? [] : rule.cssText);
    return [...document.styleSheets].flatMap(texts)
        .filter((text) => /\d(cq|[dsl]v)|@container|container-type|:has\(|\s(translate|rotate|scale):/.test(text));
}"""
_BOXES = """() => [...document.querySelectorAll("main *")]
    .filter((each) => each.checkVisibility({visibilityProperty: true}))
    .map((each) => [each.className.baseVal ?? each.className, each.getBoundingClientRect()])
    .map(([name, { x, y, width, height }]) => [name, [x, y, width, height]])"""
# What would be dropped without a word by a browser of docs/browsers.md, and has no fallback.
_TOO_NEW = re.compile(
    r"&|@(layer|property|scope|starting-style)|color-mix|oklch|oklab|light-dark|subgrid|:popover|:nth-[\w-]+\([^)]* of "
    r"|\d(cqi|cqb|cqmax|[sl]v[hw]|dvw|r?lh)\b|\b(round|mod|sin|cos|pow)\(|@media[^{]*[<>]|container(-name)?:"
    r"|container-type: (?!size)|@container (?!\((width|height|aspect-ratio) [<>]=? [\d.]+(rem)?\) \{)"
)


def assert_drawn_alike(older, newer):
    older.wait_for_function(f"() => ({_NEWER_CSS})().length === 0")
    for page in (older, newer):
        page.wait_for_load_state("networkidle")
    assert newer.evaluate(_NEWER_CSS)
    boxes, expected = older.evaluate(_BOXES), newer.evaluate(_BOXES)
    assert [name for name, _ in boxes] == [name for name, _ in expected]
    assert [(*one, *other) for one, other in zip(boxes, expected, strict=True) if one[1] != _near(other[1])] == []


def _near(box):
    return pytest.approx(box, abs=2)


def in_the_lobby(server):
    return TableClient(server, "Joe", "Kim"), "svg.qr"


def in_a_turn(server):
    table = TableClient(server, "Joe", "Kim", "Bo", game="schock")
    play_until(table, turn_of("Joe", 1))
    return table, ".thrown"


def at_the_keypad(server):
    table = TableClient(server, "Joe", "Kim", dice="real")
    table.start("Joe")
    return table, ".key"


def at_the_bill(server):
    table = TableClient(server, "Joe", "Kim", house={"final": 1})
    table.start()
    table.play_out()
    return table, ".bill"


@pytest.mark.parametrize(
    ("scene", "size"),
    [
        (in_a_turn, SMALL),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in [(in_a_turn, TV), (in_the_lobby, TV), (at_the_keypad, SMALL), (at_the_bill, SMALL)]
        ),
    ],
)
def test_a_table_is_drawn_alike_also_when_the_screen_is_turned(server, phones, scene, size):
    table, part = scene(server)
    path = "/screen" if size == TV else ""
    pages = [phone_of(phones, table, "Joe", size, path, script=script) for script in (OLDER, "")]
    for width, height in (size, LANDSCAPE):
        for page in pages:
            page.set_viewport_size({"width": width, "height": height})
            expect(page.locator(part).first).to_be_visible()
            page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        assert_drawn_alike(*pages)


def test_the_stylesheets_use_nothing_newer_than_the_fallback_knows():
    sheets = {path.name: re.sub(r"(?s)/\*.*?\*/", "", path.read_text("utf-8")) for path in WEB.rglob("*.css")}
    assert "felt.css" in sheets
    assert [(name, found[0]) for name, text in sheets.items() if (found := _TOO_NEW.search(text))] == []


@pytest.mark.slow
def test_a_browser_that_is_too_old_is_told_so(server, phones):
    page = phones.open("about:blank", script="delete window.HTMLDialogElement")
    page.evaluate("(url) => setTimeout(() => location.assign(url))", server.url)
    expect(page.get_by_role("heading", level=1)).to_have_text("This browser is too old for dicecup")
