"""What the table sees of a game as it is played. It only ever adds lines, so it scrolls and works in a pipe."""

import time
from collections.abc import Iterable, Sequence
from random import choices

from rich.console import RenderableType
from rich.live import Live
from rich.padding import Padding
from rich.panel import Panel
from rich.rule import Rule
from rich.text import Text

from dicecup.cli.console import make_console, plain
from dicecup.cli.terminal.drawing import dice_fit, dice_row, drawable, scoreboard
from dicecup.cli.terminal.help import example_of, help_table
from dicecup.cli.terminal.keyboard import unechoed
from dicecup.cli.terminal.story import BAD, Line, Story
from dicecup.cli.wording import move_label
from dicecup.games.dice import FACES, Dice, spell
from dicecup.games.game import Game
from dicecup.games.moves import Call, Lift, Throw, parse_move, throw_move
from dicecup.games.position import Phase, Step
from dicecup.games.round import TurnResult

_PACE_AT_A_TERMINAL = 0.9
_TUMBLES = 5
_TUMBLING_SHARE_OF_PACE = 0.4


class Screen(Story):
    def __init__(self, language: str, pace: float | None) -> None:
        super().__init__(language)
        self.console = make_console()
        self.pace = (_PACE_AT_A_TERMINAL if self.console.is_terminal else 0) if pace is None else pace
        self.ascii_only = self.console.options.ascii_only

    def note(self, text: str, style: str = "dim") -> None:
        self._indented(Text(plain(text), style))

    def pause(self) -> None:
        with unechoed():
            time.sleep(self.pace)

    def position(self, game: Game) -> None:
        """All that is needed to take a game up: at its start, on resuming it, and after an undo."""
        if game.over:
            self._lines(self.finished_round(game, game.past.rounds[-1]))
            self._finale(game)
            return
        self._heading(game)
        if game.round.phase is Phase.ROLL_OFF and game.past.roll_off_steps:
            self.note(self.roll_off(game), "")
        if game.round_steps:
            self.console.print()
            self._lines(self.round_so_far(game))
        self._announce(game)
        if game.turn.throws:
            self._dice(game.turn.kept, game.round_steps[-1].thrown, tumble=False)
            self._so_far(game)

    def moved(self, before: Game, after: Game, *, tumble: bool) -> None:
        """One move, and all that follows from it."""
        finished = after.past.rounds[-1] if len(after.past.rounds) > len(before.past.rounds) else None
        step = (finished.steps if finished else after.round_steps or after.past.roll_off_steps)[-1]
        self._throw(step, tumble)
        if before.round.phase is Phase.ROLL_OFF:
            self._roll_off_goes_on(after)
        elif after.turn.throws:
            self._so_far(after)
        elif finished:
            self._turn_result(after, finished.outcome.turns, step.seat)
            self.pause()
            self.console.print()
            self._lines(self.finished_round(after, finished))
            self.pause()
            if after.over:
                self._finale(after)
            else:
                self.position(after)
        else:
            self._turn_result(after, after.round.turns, step.seat)
            self._announce(after)

    def offer(self, game: Game, *, real: bool) -> None:
        """The legal moves, none of them split over two lines, and what else can be typed."""
        throws = game.menu.throws.items()
        covered_at_will = [move for move, (kept, covered) in throws if covered and throw_move(kept) in game.legal]
        lines: list[list[str]] = [[]]
        between = drawable(" · ", self.ascii_only)
        for label in (self._label(game, move) for move in game.legal if move not in covered_at_will):
            if lines[-1] and len(between.join([*lines[-1], label])) > self.console.width - 2:
                lines.append([])
            lines[-1].append(label)
        for line in lines:
            self.note(between.join(line), "cyan")
        if covered_at_will:
            self.note(self.say("terminal.or-cover", example=covered_at_will[-1]), "cyan")
        if real and (calls := game.calls):
            match parse_move(example_of(calls)):
                case Lift(hand):
                    self.note(self.say("terminal.or-lift", example=hand))
                case Call() as call:
                    self.note(self.say("terminal.or-call", example=call.said))

    def help(self, game: Game, *, real: bool) -> None:
        self._indented(help_table(game, self, real=real))

    def _label(self, game: Game, move: str) -> str:
        if len(game.legal) == 1:
            return self.say("terminal.just-enter", move=move)
        return move_label(move, game.dice, self.language)

    def _heading(self, game: Game) -> None:
        self.console.print()
        if game.round.phase is Phase.ROLL_OFF:
            self.console.print(Rule(Text(self.say("terminal.roll-off"), "bold"), align="left", style="dim"))
            self.note(self.say("terminal.roll-off-about"))
            return
        parts = [self.say("terminal.round", number=len(game.past.rounds) + 1)]
        if stage := game.scoreboard.stage:
            parts.append(self.say(f"terminal.stage.{stage}"))
        self.console.print(Rule(Text(", ".join(parts), "bold"), align="left", style="dim"))
        if table := scoreboard(game, self, self.ascii_only):
            self.console.print(table)

    def _announce(self, game: Game) -> None:
        """Whose turn it is, the hand to beat, and the limit."""
        self.console.print()
        if game.round.phase is Phase.LIFT:
            self.console.print(Text(self.say("terminal.lifts", player=game.to_move), "bold"))
        elif game.round.phase is Phase.THROW:
            who = self.say("terminal.turn" if game.round.turns else "terminal.opens", player=game.to_move)
            terms = [self.say("terminal.limit", count=game.throw_limit)]
            if mark := game.referee.round.to_beat(game.round.turns):
                terms.insert(
                    0, self.say("terminal.to-beat", call=self.called(game, mark), player=game.players[mark.seat])
                )
            self.console.print(Text.assemble((who, "bold"), " ", " ".join(terms)))

    def _roll_off_goes_on(self, game: Game) -> None:
        roll_off = game.past.roll_off
        if roll_off.decided:
            self.note(self.roll_off(game), "")
            self.pause()
            self.position(game)
        elif not roll_off.faces:
            self.note(self.say("reason.roll-off-tie", players=[game.players[seat] for seat in roll_off.contenders]), "")

    def _throw(self, step: Step, tumble: bool) -> None:
        is_throw = isinstance(step.action, Throw)
        if step.thrown or is_throw:
            self._dice(step.turn.kept, None if step.turn.covered else step.thrown, tumble=tumble and is_throw)

    def _dice(self, kept: Dice, thrown: Dice | None, *, tumble: bool) -> None:
        """Under NO_COLOR they do not tumble, so that not one escape code is sent."""
        if not dice_fit(len(kept) + len(thrown or "?"), self.console.width):
            self.note((f"[{spell(kept)}] " if kept else "") + ("?" if thrown is None else spell(thrown)), "bold")
            return
        if tumble and thrown and self.pace and self.console.is_interactive and self.console.color_system:
            with unechoed(), Live(console=self.console, transient=True, auto_refresh=False) as live:
                for _ in range(_TUMBLES):
                    live.update(dice_row(kept, choices(FACES, k=len(thrown)), self.ascii_only), refresh=True)
                    time.sleep(self.pace * _TUMBLING_SHARE_OF_PACE / _TUMBLES)
        self.console.print(dice_row(kept, thrown, self.ascii_only))

    def _so_far(self, game: Game) -> None:
        left = self.say("terminal.throws-left", count=game.throw_limit - game.turn.throws)
        hand = self.say("terminal.so-far", hand=game.hand)
        self._indented(Text.assemble((f"{' '.join(spell(game.dice))}: ", "dim"), (hand, "bold"), f", {left}"))

    def _turn_result(self, game: Game, turns: Sequence[TurnResult], seat: int) -> None:
        turn = next(turn for turn in turns if turn.seat == seat)
        self.note(f"{game.players[seat]}: {self.called(game, turn)}", "bold")
        standing = game.referee.round.reason(game.round.turns, game.players, finished=False)
        if standing and not turn.covered:
            self.note(self.reason(standing), "")

    def _finale(self, game: Game) -> None:
        self.console.print()
        buys = self.say("terminal.buys-for", player=game.loser, count=len(game.players))
        self.console.print(Panel(Text(buys, BAD), expand=False, padding=(1, 4), border_style="yellow"))

    def _lines(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self.console.print(Text.assemble(*line))

    def _indented(self, renderable: RenderableType) -> None:
        self.console.print(Padding(renderable, (0, 0, 0, 2), expand=False))
