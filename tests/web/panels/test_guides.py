"""A lesson's pictures are written down, not computed, so the referee checks them."""

import itertools
import re

import pytest

from dicecup.cli.terminal.card import applies, guide_of
from dicecup.games.catalogue import RULEBOOKS, referee_for
from dicecup.games.turn import Turn
from dicecup.words import texts
from tests.support.guides import variations

pytestmark = pytest.mark.parametrize("game", RULEBOOKS)


def parts_of(game, kind):
    return [part for step in guide_of(game)["lesson"] for part in step.get(kind, [])]


def faces(digits):
    return tuple(sorted(map(int, digits)))


def test_every_pictured_hand_is_what_the_referee_calls_it(game):
    scenes = [scene for scene in parts_of(game, "scenes") if "hand" in scene]
    assert scenes
    for rules, scene in itertools.product(variations(game), scenes):
        if applies(scene, rules):
            throws = scene.get("throws", 1)
            kept = faces(scene["dice"][: scene.get("marked", 0)]) if throws > 1 else ()
            turn_rules = referee_for(rules).turn
            assert turn_rules.hand(Turn(faces(scene["dice"]), kept, throws)) == scene["hand"], (rules, scene)
            assert not kept or turn_rules.forbids(kept) is None


def test_every_hand_has_one_family_and_a_familys_example_belongs_to_it(game):
    families = guide_of(game)["families"]
    for rules in variations(game):
        turn_rules = referee_for(rules).turn
        for hand in turn_rules.hands:
            (family,) = [family for family in families if re.search(family["hands"], hand)]
            if "example" in family and hand in turn_rules.possible_hands(1):
                assert re.search(family["hands"], turn_rules.hand(Turn(faces(family["example"]), throws=1)))


def test_a_lesson_uses_all_its_texts_and_no_others(game):
    named = {f"step.{step['name']}" for step in guide_of(game)["lesson"]}
    named |= {line["text"] for line in parts_of(game, "lines")}
    named |= {scene[part] for scene in parts_of(game, "scenes") for part in ("title", "note") if part in scene}
    prefix = f"lesson.{game}."
    written = {re.sub(r"\.(one|other)$", "", key.removeprefix(prefix)) for key in texts("en") if key.startswith(prefix)}
    assert named == written


def test_a_lesson_depends_only_on_house_rules_that_exist(game):
    values = {rule.name: rule.values for rule in RULEBOOKS[game].house_rules}
    guide = guide_of(game)
    for part in [
        *parts_of(game, "lines"),
        *parts_of(game, "scenes"),
        *guide["lesson"],
        *itertools.chain(*guide["card"]),
    ]:
        for rule, wanted in [*part.get("when", {}).items(), *part.get("unless", {}).items()]:
            assert set(wanted if isinstance(wanted, list) else [wanted]) <= set(values[rule])
    assert set(parts_of(game, "rules")) <= set(values)


def test_a_family_of_several_hands_has_a_name(game):
    for rules in variations(game):
        turn_rules = referee_for(rules).turn
        thrown = {hand for throws in (1, 2, 3) for hand in turn_rules.possible_hands(throws) if hand}
        for family in guide_of(game)["families"]:
            if sum(bool(re.search(family["hands"], hand)) for hand in thrown) > 1:
                assert f"ladder.{game}.{family['name']}.name" in texts("en"), rules
