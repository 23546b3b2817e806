"""Arguments and options that several commands share."""

from contextvars import ContextVar
from typing import Annotated

import typer

from dicecup.games.errors import DicecupError
from dicecup.words import DEFAULT_LANGUAGE, LANGUAGES

# Errors are worded after the command has ended, in the language that it was given.
chosen_language = ContextVar("chosen_language", default=DEFAULT_LANGUAGE)


def _choose_language(language: str) -> str:
    language = language.lower()
    if language not in LANGUAGES:
        raise DicecupError("language-unknown", language=language, valid=list(LANGUAGES))
    chosen_language.set(language)
    return language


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
