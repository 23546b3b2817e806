"""Every text, in every language, for the page and the terminal alike.

A language is a folder of TOML files. Their tables flatten to dotted keys, and `{fact}` in a text is filled in.
A key with `one` and `other` beneath it is chosen by the fact `count`.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from dicecup.games.checks import require
from dicecup.games.errors import DicecupError

_FOLDER = Path(__file__).parent
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
DEFAULT_LANGUAGE = "en"
LANGUAGES = tuple(sorted({path.parent.name for path in _FOLDER.glob("*/*.toml")}))


@cache
def topic_texts(language: str, topic: str) -> dict[str, str]:
    """The texts of one file."""
    return dict(_flatten(tomllib.loads((_FOLDER / language / f"{topic}.toml").read_text("utf-8"))))


def topics(language: str = DEFAULT_LANGUAGE) -> list[str]:
    return sorted(path.stem for path in (_FOLDER / language).glob("*.toml"))


@cache
def texts(language: str) -> dict[str, str]:
    return {key: text for topic in topics(language) for key, text in topic_texts(language, topic).items()}


def say(key: str, language: str = DEFAULT_LANGUAGE, /, **facts: Any) -> str:
    """The text for a key. A list is joined with commas, and a fact whose name ends in `hand` is called by its name."""
    catalogue = texts(language)
    if key not in catalogue:
        key += ".one" if facts.get("count") == 1 else ".other"

    def fill(match: re.Match[str]) -> str:
        value = facts[match[1]]
        if match[1].endswith("hand"):
            return hand_name(value, language)
        return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)

    return _PLACEHOLDER.sub(fill, catalogue[key])


def hand_name(hand: str | None, language: str = DEFAULT_LANGUAGE) -> str:
    """A hand as players call it: `schock-5` is the text `hand.schock` with the faces 5, and digits stay digits."""
    if hand is None:
        return say("hand.nothing", language)
    if hand.isdigit():
        return hand
    kind, _, faces = hand.rpartition("-")
    return say(f"hand.{kind}", language, faces=faces) if faces.isdigit() else say(f"hand.{hand}", language)


def explain(error: DicecupError, language: str = DEFAULT_LANGUAGE) -> str:
    """An error as a sentence, after its sheet and its line if it has them."""
    require(error, DicecupError, "error")
    require(language, str, "language")
    if language not in LANGUAGES:
        raise DicecupError("language-unknown", language=language, valid=list(LANGUAGES))
    try:
        sentence = say(f"error.{error.code}", language, **error.facts)
    except KeyError:  # a program's own error, for which there are no words
        return str(error)
    for place, key in (("line", "error.at-line"), ("sheet", "error.in-sheet")):
        if place in error.facts:
            sentence = say(key, language, cause=sentence, **{place: error.facts[place]})
    return sentence


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
