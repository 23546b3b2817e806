"""No house rule contradicts a sentence of a rule card, a lesson or a preset's blurb.

Each sentence has a claim in claims/, which plays what the sentence says. A new sentence fails here until it has one.
"""

import re
from importlib import import_module

import pytest

from dicecup import IllegalMove
from dicecup.cli.terminal.card import applies, card_paragraphs, guide_of, provisos
from dicecup.games.catalogue import RULEBOOKS, departures
from dicecup.words import texts
from tests.support.guides import variations
from tests.words.claims.trial import Trial

pytestmark = pytest.mark.parametrize("game", RULEBOOKS)


def claims_of(game):
    return import_module(f"tests.words.claims.{game.replace('-', '_')}")


def holds(claim, rules):
    try:
        return claim(Trial(rules))
    except IllegalMove:
        return False


def short(key, game):
    return re.sub(r"\.(one|other)$", "", key.replace(f".{game}.", ".", 1))


def shown(rules):
    """The sentences that a player meets under these rules."""
    game = rules.game
    keys = [key for paragraph in card_paragraphs(rules) for key in paragraph]
    if not departures(rules):
        keys.append(f"preset.{rules.preset}.about")
    for rule, value in rules.house:
        keys.append(f"rule.{rule}.line" if f"rule.{game}.{rule}.line" in texts("en") else f"rule.{rule}.{value}.line")
        keys += provisos(rules, rule)
    for step in guide_of(game)["lesson"]:
        if applies(step, rules):
            parts = [part for part in step["lines"] + step.get("scenes", []) if applies(part, rules)]
            names = [part[field] for part in parts for field in ("text", "title", "note") if field in part]
            keys += [f"lesson.{name}" for name in [f"step.{step['name']}", *names]]
    return {short(key, game) for key in keys}


def test_every_sentence_is_shown_somewhere_and_has_a_claim(game):
    sentence = re.compile(rf"(card|lesson)\.{game}\..*|preset\.{game}\..*\.about|rule\.{game}\..*\.(line|with\..*)")
    written = {short(key, game) for key in texts("en") if sentence.fullmatch(key)}
    assert set().union(*map(shown, variations(game))) == written
    assert claims_of(game).CLAIMS.keys() | claims_of(game).LABELS == written


@pytest.mark.parametrize("changes", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_the_referee_bears_out_every_sentence_that_is_shown(game, changes):
    claims = claims_of(game).CLAIMS
    tried = [(key, rules) for rules in variations(game, changes) for key in sorted(shown(rules) & claims.keys())]
    assert [(key, rules.preset, departures(rules)) for key, rules in tried if not holds(claims[key], rules)] == []


def test_a_sentence_that_some_rules_hide_would_be_caught_under_them(game):
    """Or else its claim is too weak to guard it."""
    sentences = {rules: shown(rules) for rules in variations(game)}
    for key, claim in claims_of(game).CLAIMS.items():
        hidden_by = [rules for rules, keys in sentences.items() if key not in keys]
        assert not hidden_by or not all(holds(claim, rules) for rules in hidden_by), key
