"""Every text, in every language, for the page and the terminal alike.

A language is a folder of TOML files, one for each topic, here and in each game's own folder.
Their tables flatten to dotted keys, and `{fact}` in a text is filled in.
A key with `one` and `other` beneath it is chosen by the fact `count`.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from dicecup.errors import DicecupError
from dicecup.games.catalogue import KINDS, RULEBOOKS, referee_for
from dicecup.games.checks import require
from dicecup.games.notation import hand_parts

_FOLDER = Path(__file__).parent
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
DEFAULT_LANGUAGE = "en"
LANGUAGES = tuple(sorted({path.parent.name for path in _FOLDER.glob("*/*.toml")}))


@cache
def topic_texts(language: str, topic: str) -> dict[str, str]:
    """The shared texts of one topic, and every game's."""
    own = {key: text for path in topic_files(language, topic) for key, text in file_texts(path).items()}
    return dict(_family_texts(language, topic)) | own


def _family_texts(language: str, topic: str) -> Iterator[tuple[str, str]]:
    for game, kind in KINDS.items():
        if kind.family_words and (path := kind.family_words / language / f"{topic}.toml").exists():
            yield from ((key.replace("GAME", game), text) for key, text in file_texts(path).items())


@cache
def page_texts(language: str, topic: str) -> dict[str, str]:
    """A topic as the page gets it. With `games` comes each hand's name, so that the page never takes a hand apart."""
    hands = sorted(_every_hand()) if topic == "games" else []
    return topic_texts(language, topic) | {f"hand.{hand}": hand_name(hand, language) for hand in hands}


def _every_hand() -> set[str]:
    """But for those of digits alone, which are their own names."""
    variants = (
        book.resolve(house={rule.name: value})
        for book in RULEBOOKS.values()
        for rule in book.house_rules
        for value in rule.values
    )
    plain = (book.resolve(preset) for book in RULEBOOKS.values() for preset in book.presets)
    return {hand for rules in {*plain, *variants} for hand in referee_for(rules).turn.hands if not hand.isdigit()}


def topic_files(language: str, topic: str) -> list[Path]:
    folders = [_FOLDER, *(kind.words for kind in KINDS.values())]
    return [path for folder in folders if (path := folder / language / f"{topic}.toml").exists()]


def file_texts(path: Path) -> dict[str, str]:
    return dict(_flatten(tomllib.loads(path.read_text("utf-8"))))


def topics(language: str = DEFAULT_LANGUAGE) -> list[str]:
    return sorted(path.stem for path in (_FOLDER / language).glob("*.toml"))


@cache
def texts(language: str) -> dict[str, str]:
    return {key: text for topic in topics(language) for key, text in topic_texts(language, topic).items()}


def say(key: str, language: str = DEFAULT_LANGUAGE, /, **facts: Any) -> str:
    """The text for a key. A fact whose name ends in `hand` is called by its name.

    A list is joined with commas, and in a reason with a last "and".
    """
    catalogue = texts(language)
    if key not in catalogue:
        key += ".one" if facts.get("count") == 1 else ".other"

    def fill(match: re.Match[str]) -> str:
        value = facts[match[1]]
        if match[1].endswith("hand"):
            return hand_name(value, language)
        items = list(map(str, value)) if isinstance(value, list | tuple) else [str(value)]
        if key.startswith("reason.") and len(items) > 1:
            return f"{', '.join(items[:-1])} {catalogue['list.and']} {items[-1]}"
        return ", ".join(items)

    return _PLACEHOLDER.sub(fill, catalogue[key])


def hand_name(hand: str | None, language: str = DEFAULT_LANGUAGE) -> str:
    """A hand as players call it: its game's text for its kind, with its figure as `{faces}`. Digits stay digits."""
    if hand is None:
        return say("hand.nothing", language)
    kind, figure = hand_parts(hand)
    return say(f"hand.{kind}", language, faces=figure) if kind else figure


def explain(error: DicecupError, language: str = DEFAULT_LANGUAGE) -> str:
    """An error as a sentence, after its sheet and its line and before its hint, if it has them."""
    require(error, DicecupError, "error")
    require(language, str, "language")
    if language not in LANGUAGES:
        raise DicecupError("language-unknown", language=language, valid=list(LANGUAGES))
    try:
        sentence = say(f"error.{error.code}", language, **error.facts)
    except KeyError:  # a program's own error, for which there are no words
        return str(error)
    if "hint" in error.facts:
        sentence += " " + say(f"hint.{error.facts['hint']}", language, **error.facts)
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
