"""A set of rules that a release has kept on a phone, or passed on as a link, plays as it did then."""

import json
from pathlib import Path

import pytest

from dicecup.words import say
from tests.released.freeze_rule_sets import rules_of_new_table
from tests.released.test_released import as_far_as
from tests.web.tables import button, open_dialog

FROZEN = sorted((Path(__file__).parents[2] / "released").glob("*/rule-sets.json"))


@pytest.mark.slow
@pytest.mark.parametrize("frozen", FROZEN, ids=lambda frozen: frozen.parent.name)
def test_a_released_set_plays_by_its_name_and_by_its_link(frozen, server, phones):
    kept = json.loads(frozen.read_text("utf-8"))
    owner, friend = phones.open(server.url, remembers={"rule-sets": kept["stored"]}), phones.open("about:blank")
    for each in kept["sets"]:
        game = say(f"game.{each['plays']['game']}.name")
        open_dialog(owner, owner.get_by_role("button", name=game), game).get_by_label(each["name"]).check()
        friend.goto(f"{server.url}/#{each['link']}")
        open_dialog(friend, button(friend.locator("dialog"), "Play by these rules"), game)
        for page in owner, friend:
            assert as_far_as(rules_of_new_table(page, server), each["plays"]) == each["plays"]
        owner.goto(server.url)
