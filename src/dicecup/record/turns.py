"""A line's entry as moves, each of which the referee checks."""

from collections.abc import Iterator

from dicecup.games.dice import Dice
from dicecup.games.errors import DicecupError
from dicecup.games.game import Game
from dicecup.games.moves import LIFT, STAND, throw_move
from dicecup.games.position import Phase
from dicecup.record.entries import Call, Entry, Lift, Throws, read_faces


def play_entry(game: Game, entry: Entry) -> Iterator[Game]:
    """The game after each move of the entry."""
    if game.round.phase is Phase.ROLL_OFF and not _is_one_die(entry):
        raise DicecupError("record-roll-off-once", player=game.to_move)
    if isinstance(entry, Throws):
        yield from _play_throws(game, entry)
    else:
        yield game.play(*move_for(game, entry))


def move_for(game: Game, entry: Call | Lift) -> tuple[str, Dice]:
    """A call or a lift as a move, with the dice that it shows."""
    if isinstance(entry, Lift):
        return (LIFT, read_faces(entry.shown)) if entry.shown.isdigit() else (f"{LIFT} {entry.shown}", ())
    if entry.hand != "nothing":
        return f"call {entry.hand} in {entry.throws}", ()
    if entry.throws not in (None, game.throw_limit):
        raise DicecupError("record-nothing-takes-the-limit", count=game.throw_limit)
    return "call nothing", ()


def _is_one_die(entry: Entry) -> bool:
    return isinstance(entry, Throws) and [len(throw.dice or ()) for throw in entry.throws] == [1]


def _play_throws(game: Game, entry: Throws) -> Iterator[Game]:
    before, kept = game, game.turn.kept
    for made, throw in enumerate(entry.throws):
        if made and not game.turn.throws:
            raise _one_too_many(before, made)
        game = game.play(throw_move(kept, covered=throw.dice is None), throw.dice or ())
        yield game
        kept = kept if throw.keep is None else throw.keep
    if entry.is_open and not game.turn.throws:
        raise DicecupError("record-not-open")
    if game.turn.throws and not entry.is_open:
        yield game.play(STAND)


def _one_too_many(before: Game, made: int) -> DicecupError:
    """Why a turn was over after this many throws."""
    if made < before.throw_limit:
        return DicecupError("record-throw-after-covered")
    return DicecupError("over-the-limit", count=made)
