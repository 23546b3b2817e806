"""Every text that the page says exists. That each language has the same texts is for test_words.py."""

import json
import re
import subprocess
from fnmatch import filter as matching
from pathlib import Path

import pytest

import dicecup
from dicecup.games.catalogue import RULEBOOKS
from dicecup.solver import BOTS
from dicecup.words import DEFAULT_LANGUAGE, LANGUAGES, page_texts
from tests.support.needs import missing

ROOT = Path(__file__).parents[2]
WEB = Path(dicecup.__file__).parent / "web"
SOURCE = "".join(path.read_text("utf-8") for path in WEB.rglob("*.js"))
TOPICS = set(re.findall(r'"(\w+)"', "".join(re.findall(r"loadWords\(.*?\)", SOURCE))))
# A text that is chosen by its count stands under its key without `.one` or `.other`, too.
TEXTS = {
    name: text
    for topic in TOPICS
    for key, text in page_texts(DEFAULT_LANGUAGE, topic).items()
    for name in (key, key.removesuffix(".other"))
}
# A condition keeps these from `say`, and page_keys.mjs follows no conditions.
NEVER_SAID = {"page.play.roll covered", "page.setup.tally"}
# What the server may send for the `*`, where the protocol only knows it as a string.
OPEN_PARTS = {
    "game.*.name": RULEBOOKS,
    "game.*.tagline": RULEBOOKS,
    "page.home.best-dice.*": RULEBOOKS,
    "page.people.level.*": BOTS,
    "preset.*.about": [f"{game}.{preset}" for game, book in RULEBOOKS.items() for preset in book.presets],
    "preset.*.name": [f"{game}.{preset}" for game, book in RULEBOOKS.items() for preset in book.presets],
}


@pytest.fixture(scope="module")
def said():
    if not (ROOT / "node_modules" / "typescript").exists():
        missing("TypeScript is not installed: run `npm ci`")
    return json.loads(subprocess.check_output(["node", Path(__file__).with_name("page_keys.mjs")], cwd=ROOT))


def test_every_key_that_is_said_has_a_text_and_the_facts_for_it(said):
    faults = []
    for call in said:
        file, key, facts = call["file"], call["key"], call["facts"]
        if key in TEXTS:
            lacking = set(re.findall(r"\{(\w+)\}", TEXTS[key])) - set(facts) if facts is not None else ()
            faults += [f"{file}: no fact {fact} for {key}" for fact in lacking]
        elif key not in NEVER_SAID and not matching(TEXTS, key):
            faults.append(f"{file}: no text for {key}")
    assert len(said) > 1000
    assert faults == []


def test_every_key_that_is_written_out_anywhere_is_a_key_or_its_start_or_end():
    first_parts = "|".join({key.partition(".")[0] for key in TEXTS})
    written = set(re.findall(rf'"((?:{first_parts})\.[\w.-]+)(?<!\.css)(?<!\.js)"', SOURCE))
    assert len(written) > 500
    parts = written - TEXTS.keys()
    assert [part for part in parts if not matching(TEXTS, f"{part}.*") + matching(TEXTS, f"*.{part}")] == []


@pytest.mark.parametrize("key", OPEN_PARTS)
def test_whatever_the_server_names_has_a_text(key):
    assert [part for part in OPEN_PARTS[key] if key.replace("*", part) not in TEXTS] == []


def test_the_page_offers_every_language():
    offered = re.search(r"LANGUAGES = \{(.*)\}", (WEB / "base" / "words.js").read_text("utf-8"))[1]
    assert sorted(re.findall(r"(\w+):", offered)) == list(LANGUAGES)
