"""What can be typed at this table."""

from collections.abc import Sequence

from rich.table import Table

from dicecup.cli.terminal.story import Story
from dicecup.games.calls import possible_calls
from dicecup.games.game import Game


def help_table(game: Game, story: Story, *, real: bool) -> Table:
    """Covering and lifting are left out where the rules have neither."""
    referee, players = game.referee, len(game.players)
    if real:
        call = example_of([call.said for call in possible_calls(referee, referee.round.terms(players, ()))])
        turn = {"11345": "fell", "keep 11, 336": "keep-fell", "stand, s": "stand", call: "call"}
        cups, entries = {"covered, c": "covered-real", "lift 126": "lift-real"}, {"undo, u": "undo"}
    else:
        turn = {"roll, r": "roll", "keep 11, 11": "keep", "stand, s": "stand"}
        cups, entries = {"covered, c": "covered", "lift, l": "lift"}, {"Enter": "enter"}
    lines = turn | (cups if referee.round.has_covers(players) else {}) | entries | {"rules": "rules", "quit": "quit"}
    table = Table.grid(padding=(0, 3))
    table.add_column(no_wrap=True)
    for typed, key in lines.items():
        table.add_row(typed, story.say(f"terminal.help.{key}"))
    return table


def example_of(calls: Sequence[str]) -> str:
    """A good hand, but not a rare one."""
    return calls[len(calls) * 2 // 3]
