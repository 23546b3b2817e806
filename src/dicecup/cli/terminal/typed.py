"""From what a player types to a move. It is as tolerant as a record, and the referee still checks the result."""

import re

from dicecup.errors import DicecupError
from dicecup.games.dice import Dice
from dicecup.games.game import Game
from dicecup.games.moves import LIFT, ROLL, STAND, throw_move
from dicecup.games.position import Phase
from dicecup.record.entries import Throws, read_entry, read_faces
from dicecup.record.speech import tidy
from dicecup.record.text import excerpt
from dicecup.record.turns import move_for

_SHORT = {"r": ROLL, "k": "keep", "s": STAND, "l": "lifts", "c": "covered", "cover": "covered"}
_THROW = re.compile(r"(roll|keep none|keep)?([0-9 ]*?)(?: ?, ([0-9 ,]+))? ?(covered)?")


def read_move(game: Game, typed: str, *, real: bool) -> tuple[str, Dice]:
    """The move, and the real dice that were typed with it."""
    text = " ".join(_SHORT.get(token, token) for token in tidy(typed).split())
    if not text and len(game.legal) == 1:
        return game.legal[0], ()
    if text in (STAND, "lifts"):
        return text.replace("lifts", LIFT), ()
    if text and (throw := _THROW.fullmatch(text)) and not (real and _is_called_figure(game, text)):
        verb, digits, dice, covered = throw.groups("")
        dice = dice.replace(",", "")
        if covered and digits and not verb:  # Nobody has seen what fell, so these are the dice to keep.
            verb = "keep"
        if not real and dice:
            raise DicecupError("virtual-dice")
        kept, faces = _real_throw(game, verb, digits, dice) if real else (_kept(game, verb, digits), ())
        if game.round.phase is Phase.LIFT and faces and not verb:
            return LIFT, faces
        # Where the throw must be covered, nobody has to say so.
        must_cover = throw_move(kept) not in game.legal and throw_move(kept, True) in game.legal and not faces
        return throw_move(kept, bool(covered) or must_cover), faces
    return _result(game, text, typed, real)


def _is_called_figure(game: Game, text: str) -> bool:
    """Whether digits stand for a whole turn and not for dice, as `8` does for a cargo."""
    begins_turn = game.round.phase is Phase.THROW and not game.throws
    return begins_turn and text.isdigit() and not isinstance(read_entry(text, game.referee), Throws)


def _kept(game: Game, verb: str, digits: str) -> Dice:
    if verb in (ROLL, "keep none"):
        if digits.strip():
            raise DicecupError("virtual-dice")
        return ()
    if verb and not digits.strip():
        raise DicecupError("keep-which")
    return read_faces(digits) or game.referee.turn.kept_anyway(game.turn)


def _real_throw(game: Game, verb: str, digits: str, dice: str) -> tuple[Dice, Dice]:
    """With real dice, digits are what fell, unless they follow `keep`."""
    if verb != "keep":
        return _kept(game, verb, ""), read_faces(digits + dice)
    groups = digits.split()
    if not dice and len(groups) > 1 and len("".join(groups)) >= game.referee.turn.dice:
        if len(groups) > 2:
            raise DicecupError("keep-needs-comma")
        digits, dice = groups
    return _kept(game, verb, digits), read_faces(dice)


def _result(game: Game, text: str, typed: str, real: bool) -> tuple[str, Dice]:
    """A call, or a cup lifted by its dice or its hand."""
    lifting = game.round.phase is Phase.LIFT and not text.startswith("lifts ")
    try:
        entry = read_entry(f"lifts {text}" if lifting and real else text.removeprefix("call "), game.referee)
    except DicecupError:
        entry = None
    if entry is None or isinstance(entry, Throws):
        raise DicecupError("not-a-move", text=excerpt(typed)) if text else DicecupError("no-move")
    if not real:
        raise DicecupError("virtual-dice")
    return move_for(game, entry)


def read_dice(typed: str) -> Dice | None:
    """The faces, however they are spaced; None if anything else was typed."""
    digits = tidy(typed).replace(",", "").replace(" ", "")
    return read_faces(digits) if digits.isascii() and digits.isdigit() else None
