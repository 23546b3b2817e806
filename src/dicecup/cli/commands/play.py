"""`dicecup play`: a game round one keyboard."""

from typing import Annotated

import typer

from dicecup.cli.options import GAME_HELP, House, Language, read_house
from dicecup.errors import DicecupError
from dicecup.games.dice import Cup
from dicecup.games.game import Game, new_game
from dicecup.games.rules import CLASSIC
from dicecup.names import clean_name
from dicecup.record.header import game_named
from dicecup.record.lines import word
from dicecup.words import DEFAULT_LANGUAGE

_SLOWEST_PACE = 60


def play(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=GAME_HELP)] = None,
    names: Annotated[list[str] | None, typer.Argument(metavar="NAME...", help="The players, clockwise.")] = None,
    bot: Annotated[
        list[str] | None, typer.Option(metavar="LEVEL", help="Seat a bot: easy, regular or best. May be given again.")
    ] = None,
    rules: Annotated[str | None, typer.Option(metavar="PRESET", help="A named set of house rules.")] = None,
    house: House = None,
    first: Annotated[str | None, typer.Option(metavar="NAME", help="Who opens, in place of a roll-off.")] = None,
    real: Annotated[bool, typer.Option("--real", help="Throw real dice, and type what fell or the call.")] = False,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same dice.")] = None,
    coach: Annotated[bool, typer.Option("--coach", help="Show everyone's chances, and each move's.")] = False,
    save: Annotated[str | None, typer.Option(metavar="FILE", help="Add the game to this record as it goes.")] = None,
    resume: Annotated[str | None, typer.Option(metavar="FILE", help="Go on with this record's last game.")] = None,
    pace: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="The pause for a bot's move or a round's end; 0 for none.")
    ] = None,
    language: Language = DEFAULT_LANGUAGE,
) -> None:
    """Play a game round one keyboard."""
    from dicecup.cli.terminal import saving
    from dicecup.cli.terminal.advisers import with_bots
    from dicecup.cli.terminal.screen import Screen
    from dicecup.cli.terminal.session import Session

    if pace is not None and not 0 <= pace <= _SLOWEST_PACE:
        raise DicecupError("play-pace", most=_SLOWEST_PACE)
    resumed = None
    if resume is not None:
        if game or bot or rules or house or first:
            raise DicecupError("resume-with-setup")
        resumed = saving.resume(resume)
        start, real = resumed.game, real or resumed.real
    elif game is None:
        raise DicecupError("play-needs-game")
    else:
        players = with_bots([clean_name(name) for name in names or ()], bot or ())
        start = new_game(game_named(game), players, rules=word(rules or CLASSIC), house=read_house(house), first=first)
    save_file = None if save is None else saving.SaveFile(save, resumed, real)
    Session(start, Screen(language, pace), None if real else _cup_after(start, seed), save_file, coach).run()


def _cup_after(game: Game, seed: int | None) -> Cup:
    """A resumed game goes on with the dice that it would have had, and not with its first ones again."""
    cup = Cup(seed)
    for step in game.steps:
        if step.thrown:
            cup(len(step.thrown))
    return cup
