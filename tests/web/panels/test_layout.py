"""Every panel, in both languages, with the fewest players and with a crowd of awkward names."""

import pytest

from tests.support.browser import LANDSCAPE, SMALL, assert_accessible
from tests.support.client import TableClient
from tests.web.panels import opening

AWKWARD = ["W" * 24, "שרה כהן", "Jürgen 🍺", "<b>Kim</b>", "محمد", "Wolfgang-Amadeus Müller", "🎲" * 12]
CROWD = AWKWARD + [f"Guest {number}" for number in range(13)]
_STICKS_OUT = """(body) => [...body.querySelectorAll("*")]
    .filter((part) => part.checkVisibility() && !part.closest(".chart-player"))
    .filter((part) => part.getBoundingClientRect().right > body.getBoundingClientRect().right - 4)
    .map((part) => part.outerHTML.slice(0, 80))"""


def assert_fits(page, panel):
    for fold in panel.locator("summary").all():
        fold.click()
    assert panel.locator(".dialog-body").evaluate(_STICKS_OUT) == []
    assert_accessible(page)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("names", "game", "rules", "locale", "size"),
    [
        (AWKWARD[:2], "schock", "jule", "en-US", SMALL),
        (AWKWARD[:2], "bar-dice", "classic", "de-DE", (320, 568)),
        (AWKWARD[:3], "ship-captain-crew", "classic", "de-DE", SMALL),
        (AWKWARD[:3], "threes", "classic", "de-DE", (640, 360)),
        (CROWD, "bar-dice", "tavern", "de-DE", SMALL),
        (CROWD, "bar-dice", "tavern", "en-US", LANDSCAPE),
    ],
    ids=["two", "two-narrow", "three", "three-landscape", "twenty", "twenty-landscape"],
)
def test_every_panel_fits_and_is_accessible(server, phones, names, game, rules, locale, size):
    table = TableClient(server, *names, game=game, rules=rules, stake="W" * 40)
    table.start()
    table.play_out()
    page = opening.phone_on_plain_http(phones, table, names[0], size, locale=locale)
    for open_panel in (opening.open_lesson, opening.open_rule_card, opening.open_fair_dice, opening.open_review):
        assert_fits(page, open_panel(page))
        opening.close(page)
    assert_fits(page, opening.open_tab(page))
    assert_fits(page, opening.open_from_tab(page, "record", 1))
