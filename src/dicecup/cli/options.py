"""Arguments and options that several commands share."""

from contextvars import ContextVar
from typing import Annotated

import typer

from dicecup.errors import DicecupError
from dicecup.games.catalogue import RULEBOOKS
from dicecup.record.lines import word
from dicecup.words import DEFAULT_LANGUAGE, LANGUAGES

# Errors are worded after the command has ended, in the language that it was given.
chosen_language = ContextVar("chosen_language", default=DEFAULT_LANGUAGE)


def _choose_language(language: str) -> str:
    language = language.lower()
    if language not in LANGUAGES:
        raise DicecupError("language-unknown", language=language, valid=list(LANGUAGES))
    chosen_language.set(language)
    return language


def read_house(settings: list[str] | None) -> dict[str, str]:
    """House rules from `--house tokens=15 --house sixes=on`, or from `--house tokens=15,sixes=on`."""
    house: dict[str, str] = {}
    for setting in ",".join(settings).split(",") if settings else ():
        rule, equals, value = map(word, setting.partition("="))
        if not equals:
            raise DicecupError("house-rule-form", text=setting)
        if house.setdefault(rule, value) != value:
            raise DicecupError("house-rule-twice", rule=rule)
    return house


GAME_HELP = f"One of {', '.join(RULEBOOKS)}."
House = Annotated[
    list[str] | None,
    typer.Option("--house", metavar="RULE=VALUE", help="A house rule, such as tokens=15. May be given again."),
]
Db = Annotated[
    str | None,
    typer.Option(
        "--db",
        envvar="DICECUP_DB",
        metavar="DB",
        help="A SQLite file or a postgresql:// URL. [default: your data folder]",
    ),
]
RecordFile = Annotated[str, typer.Argument(metavar="FILE", help="A record, or - for standard input.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line, and nothing else.")]
Language = Annotated[
    str,
    typer.Option(
        "--lang",
        metavar="|".join(LANGUAGES),
        envvar="DICECUP_LANG",
        callback=_choose_language,
        help="The language to answer in.",
    ),
]
