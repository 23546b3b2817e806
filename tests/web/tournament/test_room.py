"""The projector and the print-outs."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import TV
from tests.web.tables import button
from tests.web.tournament.hall import (
    CUT_NAMES,
    NAMES,
    Hall,
    shows,
)

pytestmark = pytest.mark.slow


def test_the_wall_pages_through_everyone_by_itself(server, phones):
    names = [f"Player {number}" for number in range(1, 513)]
    hall = Hall.found(server, names)
    hall.order("draw")
    wall = phones.open("about:blank", TV)
    wall.clock.install()
    wall.goto(hall.link(look=True, screen="screen"))
    seen = []
    for number in range(1, 16):
        expect(wall.locator(".page-number")).to_have_text(f"{number} / 15")
        seen += wall.locator(".wall-column bdi").all_text_contents()
        wall.clock.fast_forward(10_000)
    assert seen == names
    size = wall.locator(".wall-column bdi").first.evaluate("(name) => parseFloat(getComputedStyle(name).fontSize)")
    assert size >= 1080 / 24


@pytest.mark.parametrize(("players", "size"), [(4, 4), (12, 12), (14, 4), (16, 8), (24, 4), (30, 6), (48, 12), (48, 6)])
def test_the_walls_mats_are_as_large_as_fits(server, phones, players, size):
    hall = Hall.found(server, NAMES[:players], table_size=size)
    hall.order("draw")
    wall = shows(phones.open(hall.link(look=True, screen="screen"), TV), ".mat")
    room, mats = wall.locator(".wall-page").bounding_box(), [mat.bounding_box() for mat in wall.locator(".mat").all()]
    filled = [
        (max(mat[start] + mat[length] for mat in mats) - min(mat[start] for mat in mats)) / room[length]
        for start, length in [("x", "width"), ("y", "height")]
    ]
    assert 0.65 < max(filled) <= 1
    assert wall.evaluate(CUT_NAMES) == []


@pytest.mark.parametrize("kind", ["signs", "cards"])
def test_two_sheets_print_on_a_page(server, phones, kind):
    hall = Hall.found(server, NAMES, games=4)
    hall.order("draw")
    page = phones.open(hall.link(screen=kind), locale="de-DE")
    expect(button(page, "Drucken")).to_be_enabled()
    expect(page.locator(".sheet")).to_have_count(8)
    assert "#" not in page.url, "a browser prints the address, and so would put the key on every table"
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 4
