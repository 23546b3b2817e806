"""Writes games in the one form that records have."""

from collections.abc import Iterator, Sequence

from dicecup.games.checks import require
from dicecup.games.dice import spell
from dicecup.games.game import Game
from dicecup.games.moves import Call, Lift, Stand, Throw
from dicecup.games.position import Step
from dicecup.record.header import header_lines
from dicecup.record.lines import ABANDONED, write_name
from dicecup.record.model import Record


def write_record(record: Record | Game) -> str:
    """The header, the roll-off and each round as paragraphs."""
    require(record, (Game, Record), "record")
    record = record if isinstance(record, Record) else Record(record)
    game = record.game
    names = [write_name(player) for player in game.players]
    rounds = [game.past.roll_off_steps, *(finished.steps for finished in game.past.rounds), game.round_steps]
    paragraphs = [list(header_lines(game, record.proof))]
    paragraphs += [[f"{names[seat]}: {entry}" for seat, entry in entries(steps)] for steps in rounds if steps]
    if game.turn.throws:
        paragraphs[-1][-1] += " ?"
    if record.abandoned and not game.over:
        paragraphs.append([ABANDONED])
    return "\n\n".join("\n".join(lines) for lines in paragraphs) + "\n"


def entries(steps: Sequence[Step]) -> Iterator[tuple[int, str]]:
    """The lines of one round, as a seat and what follows the colon."""
    turns: list[list[Step]] = []
    for step in steps:
        if isinstance(step.action, Stand):
            continue
        if step.turn.throws > 1 and isinstance(step.action, Throw):
            turns[-1].append(step)
        else:
            turns.append([step])
    return ((turn[0].seat, _entry(turn)) for turn in turns)


def _entry(turn: Sequence[Step]) -> str:
    action = turn[0].action
    if isinstance(action, Lift):
        return f"lifts {action.hand or spell(turn[0].turn.dice)}"
    if isinstance(action, Call):
        return action.said
    text, kept_before = "", False
    for step in turn:
        if text:
            kept = spell(step.turn.kept) or ("none" if kept_before else "")
            text += f" keep {kept}, " if kept else ", "
        text += "covered" if step.turn.covered else spell(step.turn.dice)
        kept_before = bool(step.turn.kept)
    return text
