"""`dicecup rules`: the rule card."""

from typing import Annotated

import typer

from dicecup.cli.console import make_console
from dicecup.cli.options import GAME_HELP, House, Language, read_house
from dicecup.games.catalogue import resolve_rules
from dicecup.games.rules import CLASSIC
from dicecup.record.header import game_named
from dicecup.record.lines import word
from dicecup.words import DEFAULT_LANGUAGE

_WIDEST = 110


def rules(
    game: Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP)],
    preset: Annotated[str, typer.Argument(metavar="[PRESET]", help="A named set of house rules.")] = CLASSIC,
    house: House = None,
    language: Language = DEFAULT_LANGUAGE,
) -> None:
    """Print the rule card of a game."""
    from dicecup.cli.terminal.card import rule_card
    from dicecup.cli.terminal.story import Story

    in_force = resolve_rules(game_named(game), word(preset), read_house(house))
    make_console().print(rule_card(in_force, Story(language)), width=_WIDEST)
