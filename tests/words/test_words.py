"""No text is missing in any language."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest

import dicecup
from dicecup import Cup, DicecupError, explain, new_game
from dicecup.games.catalogue import RULEBOOKS
from dicecup.words import (
    DEFAULT_LANGUAGE,
    LANGUAGES,
    file_texts,
    hand_name,
    say,
    texts,
    topic_files,
    topic_texts,
    topics,
)

SOURCE = Path(dicecup.__file__).parent


def raised_errors():
    """Each code that the source raises as a literal, with the facts that it gives, if they are all named."""
    trees = {path: ast.parse(path.read_text("utf-8")) for path in SOURCE.rglob("*.py")}
    classes = [node for tree in trees.values() for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    kinds = {"DicecupError"}
    for _ in range(3):
        kinds |= {node.name for node in classes if kinds & set(map(ast.unparse, node.bases))}
    for path, tree in trees.items():
        for node in ast.walk(tree):
            is_error = isinstance(node, ast.Call) and ast.unparse(node.func) in kinds
            if is_error and node.args and isinstance(node.args[0], ast.Constant):
                yield path, node.args[0].value, {keyword.arg for keyword in node.keywords}


def facts_in(text):
    return set(re.findall(r"\{(\w+)\}", text))


def test_both_languages_are_there():
    assert {"de", "en"} <= set(LANGUAGES)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("topic", topics())
def test_a_language_has_every_text_with_the_same_facts(language, topic):
    model, translated = topic_texts(DEFAULT_LANGUAGE, topic), topic_texts(language, topic)
    assert translated.keys() == model.keys()
    assert [key for key, text in translated.items() if not text.strip()] == []
    # A language may spell a count out.
    assert [key for key in model if (facts_in(model[key]) ^ facts_in(translated[key])) - {"count"}] == []


def test_no_key_stands_in_two_files():
    files = [path for topic in topics() for path in topic_files(DEFAULT_LANGUAGE, topic)]
    keys = Counter(key for path in files for key in file_texts(path))
    assert [key for key, times in keys.items() if times > 1] == []


def test_every_error_that_is_raised_has_words_and_the_facts_for_them():
    catalogue, errors, faults = texts(DEFAULT_LANGUAGE), list(raised_errors()), []
    position = {"player", "move", "legal", "hand", "dice", "kept"}  # Game.play adds these.
    for path, code, given in errors:
        text = catalogue.get(f"error.{code}", catalogue.get(f"error.{code}.other"))
        given |= position if path.parent.name == "games" else set()
        if text is None or (None not in given and facts_in(text) - given):
            faults.append((path.name, code))
    assert len(errors) > 100
    assert faults == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("name", "preset"), [(name, preset) for name, book in RULEBOOKS.items() for preset in book.presets]
)
def test_every_hand_and_reason_has_words(language, name, preset):
    cup, start = Cup(1), new_game(name, ["A", "B", "C"], rules=preset)
    said = {hand_name(hand, language) for hand in start.referee.turn.hands}
    for _ in range(20):
        game = start
        while not game.over:
            game = game.play(game.legal[-1], cup)
            if reason := game.referee.round.reason(game.round.turns, game.players, finished=False):
                said.add(say(f"reason.{reason.code}", language, **reason.facts))
        reasons = (reason for outcome in game.rounds for reason in game.reasons(outcome))
        said |= {say(f"reason.{reason.code}", language, **reason.facts) for reason in reasons}
    assert not [text for text in said if "{" in text or "None" in text]


def test_german_is_in_the_players_words():
    everything = " ".join(texts("de").values())
    for word in ("Deckel", "Hausnummer", "General", "Straße", "Schock aus", "Hälfte", "Finale", "mit ist shit"):
        assert word in everything


def test_a_fact_is_never_read_as_a_template():
    assert (
        explain(DicecupError("name-taken", name="{name}", line=3), "de")
        == "Zeile 3: Der Name {name} sitzt schon am Tisch."
    )
