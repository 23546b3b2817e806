"""One game round one keyboard: asks, plays, shows and saves, until it is over or the players leave."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from dicecup.cli.files import STANDARD_STREAM
from dicecup.cli.terminal.advisers import bot_level, prepare_solver, show_coach
from dicecup.cli.terminal.card import rule_card
from dicecup.cli.terminal.keyboard import ask, prepare_keyboard
from dicecup.cli.terminal.saving import SaveFile
from dicecup.cli.terminal.screen import Screen
from dicecup.cli.terminal.typed import read_dice, read_move
from dicecup.errors import DicecupError
from dicecup.games.dice import Cup, Dice
from dicecup.games.game import Game
from dicecup.games.position import Phase
from dicecup.record.text import excerpt
from dicecup.solver import BOTS
from dicecup.words import explain

UNDO, QUIT, HELP, RULES = "undo", "quit", "help", "rules"
_COMMANDS = {UNDO: UNDO, "u": UNDO, QUIT: QUIT, "q": QUIT, "exit": QUIT, HELP: HELP, "h": HELP, "?": HELP, RULES: RULES}


class _Undo(Exception):
    """Typed in place of any answer."""


@dataclass
class Session:
    game: Game
    screen: Screen
    cup: Cup | None
    """None with real dice."""
    save: SaveFile | None
    coach: bool

    def run(self) -> None:
        prepare_keyboard()
        if self.save:
            self.save.update(self.game)
        try:
            self._play_to_the_end()
        except (EOFError, KeyboardInterrupt):
            self.screen.console.print()
        self._leave()

    def _play_to_the_end(self) -> None:
        screen = self.screen
        screen.console.print(f"{screen.title(self.game.rules)}: {', '.join(self.game.players)}", style="bold")
        screen.note(screen.say("terminal.welcome" if self.cup else "terminal.welcome-real"))
        prepare_solver(self.game, screen, self.coach)
        screen.position(self.game)
        while True:
            try:
                if self.game.over:
                    return self._last_word()
                before, self.game = self.game, self._next_position()
                self._keep_saved()
                screen.moved(before, self.game, tumble=self.cup is not None)
            except _Undo:
                self._undo()

    def _next_position(self) -> Game:
        level = bot_level(self.game.players[self.game.round.seat])
        return self._bots_move(level) if level else self._players_move()

    def _bots_move(self, level: str) -> Game:
        """With real dice the bot decides, and somebody throws for it."""
        game, move = self.game, BOTS[level](self.game)
        self.screen.pause()
        self.screen.console.print(f"{game.to_move}> {move}")
        while self._lacks_dice(move, ()):
            with self._forgiving():
                typed = self._ask_for_dice(move)
                if dice := read_dice(typed):
                    return game.play(move, dice)
                raise DicecupError("not-dice", text=excerpt(typed))
        return game.play(move, self.cup or ())

    def _players_move(self) -> Game:
        game, real = self.game, self.cup is None
        if self.coach and game.round.phase is not Phase.ROLL_OFF:
            show_coach(game, self.screen)
        while True:
            self.screen.offer(game, real=real)
            with self._forgiving():
                move, dice = read_move(game, self._ask(f"{game.to_move}> "), real=real)
                if not self._lacks_dice(move, dice):
                    return game.play(move, self.cup or dice)
                # An undo at this point takes back only the move that waits for its dice.
                with suppress(_Undo):
                    return self._with_real_dice(move)

    def _with_real_dice(self, move: str) -> Game:
        """Asks until the dice fit. What is not dice is another move in place of this one."""
        while True:
            typed = self._ask_for_dice(move)
            with self._forgiving():
                if dice := read_dice(typed):
                    return self.game.play(move, dice)
                other, dice = read_move(self.game, typed, real=True)
                if not self._lacks_dice(other, dice):
                    return self.game.play(other, dice)
                move = other

    def _lacks_dice(self, move: str, dice: Dice) -> bool:
        return not (self.cup or dice) and move in self.game.legal and self.game.dice_for(move) > 0

    def _ask_for_dice(self, move: str) -> str:
        return self._ask(f"  {self.screen.say('terminal.which-dice', count=self.game.dice_for(move))} ")

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        """A refusal is shown, and the player gets another try."""
        try:
            yield
        except DicecupError as error:
            self.screen.note(explain(error, self.screen.language), "red")

    def _ask(self, prompt: str) -> str:
        """The next line that is not a command."""
        while True:
            typed = ask(prompt)
            command = _COMMANDS.get(typed.lower())
            if command is None:
                return typed
            if command == QUIT:
                raise EOFError
            if command == RULES:
                self.screen.console.print(rule_card(self.game.rules, self.screen))
            elif command == HELP:
                self.screen.help(self.game, real=self.cup is None)
            elif self.cup:
                self.screen.note(self.screen.say("terminal.no-undo"), "red")
            else:
                raise _Undo

    def _undo(self) -> None:
        """Back to before the last thing that was typed, past the moves that bots made by themselves."""
        game = self.game
        while steps := game.steps:
            game = game.undo()
            if steps[-1].thrown or not bot_level(game.players[steps[-1].seat]):
                self.game = game
                self._keep_saved()
                self.screen.note(self.screen.say("terminal.undone", player=game.to_move), "bold yellow")
                self.screen.position(game)
                return
        self.screen.note(self.screen.say("error.nothing-to-undo"), "red")

    def _last_word(self) -> None:
        """A wrong last entry can still be taken back."""
        if self.cup is None:
            self._ask(f"{self.screen.say('terminal.last-word')} ")

    def _keep_saved(self) -> None:
        # A disk that fails must not end the game; leaving tries again, and then says so.
        if self.save:
            with suppress(DicecupError):
                self.save.update(self.game)

    def _leave(self) -> None:
        screen = self.screen
        if self.save is None:
            if not self.game.over:
                screen.note(screen.say("terminal.not-saved"))
            return
        try:
            self.save.finish(self.game)
        except DicecupError:
            screen.note(screen.say("terminal.rescue"), "red")
            SaveFile(STANDARD_STREAM, None, real=self.cup is None).finish(self.game)
            raise
        if self.save.name != STANDARD_STREAM:
            screen.note(screen.say("terminal.saved" if self.game.over else "terminal.saved-open", file=self.save.name))
