"""A game told in lines of text: the same words for a replay and for the table."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from rich.cells import cell_len

from dicecup.cli.wording import table_title
from dicecup.games.dice import spell
from dicecup.games.game import Game
from dicecup.games.moves import Call
from dicecup.games.position import FinishedRound, Phase, Step
from dicecup.games.round import Reason, TurnResult
from dicecup.games.rules import Rules
from dicecup.games.scoreboard import Look, Scoreboard
from dicecup.games.turn import Hand
from dicecup.record import Record
from dicecup.record.writer import entries
from dicecup.words import hand_name, say

# Pieces of text, each with its style.
Line = list[tuple[str, str]]

GOOD, BAD = "bold green", "bold red"


class Story:
    def __init__(self, language: str) -> None:
        self.language = language

    def say(self, key: str, /, **facts: Any) -> str:
        return say(key, self.language, **facts)

    def whole(self, record: Record) -> Iterator[Line]:
        game = record.game
        yield [(self.title(game.rules), "bold"), (f": {', '.join(game.players)}", "")]
        if game.past.roll_off_steps:
            yield [(self.roll_off(game), "")]
        for number, finished in enumerate(game.past.rounds, 1):
            yield from ([], [(self.say("terminal.round", number=number), "bold")])
            yield from self.finished_round(game, finished)
            yield from self._piles(game, game.referee.score.scoreboard(finished.outcome.settlement.onward))
        if game.round_steps:
            yield from ([], [(self.say("terminal.round-so-far", number=len(game.past.rounds) + 1), "bold")])
            yield from self.round_so_far(game)
        yield from ([], self.ending(record))

    def title(self, rules: Rules) -> str:
        return table_title(rules, self.language)

    def roll_off(self, game: Game) -> str:
        throws = [f"{game.players[step.seat]} {spell(step.thrown)}" for step in game.past.roll_off_steps]
        told = self.say("terminal.roll-off-throws", throws=throws)
        if not game.past.roll_off.decided:
            return told
        return f"{told} {self.say('terminal.opens', player=game.players[game.past.roll_off.seat])}"

    def finished_round(self, game: Game, finished: FinishedRound) -> Iterator[Line]:
        outcome = finished.outcome
        styles = {outcome.winner: GOOD, outcome.loser: BAD}
        rows = [(turn.seat, self.called(game, turn), styles.get(turn.seat, "")) for turn in outcome.turns]
        yield from _turn_lines(game.players, rows, finished.steps)
        yield from ([(f"  {self.reason(reason)}", "")] for reason in game.reasons(outcome))

    def _piles(self, game: Game, board: Scoreboard) -> Iterator[Line]:
        """Who holds how many, once any have left the stack."""
        for mark, counts, _ in board.marks:
            if mark.look is Look.PILE and any(counts):
                held = [f"{name} {count}" for name, count in zip(game.players, counts, strict=True) if count]
                held += [f"{self.say('terminal.stack')} {board.stack}"] if board.stack else []
                yield [(f"  {self.say(f'mark.{mark.name}.name')}: {', '.join(held)}", "dim")]

    def round_so_far(self, game: Game) -> Iterator[Line]:
        rows = [(turn.seat, self.called(game, turn), "") for turn in game.round.turns]
        if game.turn.throws:
            rows.append((game.round.seat, self.say("terminal.so-far", hand=game.hand), ""))
        return _turn_lines(game.players, rows, game.round_steps)

    def ending(self, record: Record) -> Line:
        game = record.game
        if game.over:
            return [(self.say("terminal.buys", player=game.loser), BAD)]
        if record.abandoned:
            return [(self.say("terminal.abandoned"), "bold")]
        key = "terminal.to-lift" if game.round.phase is Phase.LIFT else "terminal.to-move"
        return [(self.say(key, player=game.to_move), "bold")]

    def called(self, game: Game, turn: TurnResult) -> str:
        if not (game.referee.round.calls_throws or turn.covered):
            return hand_name(turn.hand, self.language)
        return _called(turn.hand, turn.throws, turn.covered, self.language)

    def reason(self, reason: Reason) -> str:
        return self.say(f"reason.{reason.code}", **reason.facts)


@cache
def _called(hand: Hand, throws: int, covered: bool, language: str) -> str:
    """A turn as it is shouted: "43 all day"."""
    if covered:
        return say(f"terminal.covered-in.{throws}", language)
    return say(f"call.{throws}", language, hand=hand) if hand else hand_name(None, language)


def _turn_lines(names: Sequence[str], rows: Sequence[tuple[int, str, str]], steps: Sequence[Step]) -> Iterator[Line]:
    """For each row of seat, hand and style: the name, the hand, and the throws if they are known."""
    throws: dict[int, str] = {}
    called = {step.seat for step in steps if isinstance(step.action, Call)}
    for seat, entry in entries([step for step in steps if step.seat not in called]):
        throws[seat] = f"{throws[seat]}, {entry}" if seat in throws else entry
    name_width = max(cell_len(names[seat]) for seat, _, _ in rows)
    hand_width = max(len(hand) for _, hand, _ in rows)
    for seat, hand, style in rows:
        line = [(f"  {names[seat]}{' ' * (name_width - cell_len(names[seat]))}  {hand}", style)]
        yield [*line, (f"{' ' * (hand_width - len(hand))}  {throws[seat]}", "dim")] if seat in throws else line
