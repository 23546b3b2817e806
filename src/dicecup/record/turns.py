"""A line's entry as moves, each of which the referee checks."""

from collections.abc import Iterator

from dicecup.errors import DicecupError
from dicecup.games.dice import Dice
from dicecup.games.game import Game
from dicecup.games.moves import CALL, LIFT, NOTHING, STAND, throw_move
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
    written = game.referee.notation.read
    if isinstance(entry, Lift):
        return (LIFT, read_faces(entry.shown)) if entry.shown.isdigit() else (f"{LIFT} {written(entry.shown)}", ())
    throws = game.referee.turn.max_throws if entry.all_day else entry.throws
    if entry.hand == NOTHING:
        if throws not in (None, game.throw_limit):
            raise DicecupError("record-nothing-takes-the-limit", count=game.throw_limit)
        return f"{CALL} {NOTHING}", ()
    return f"{CALL} {written(entry.hand)}" + ("" if throws is None else f" in {throws}"), ()


def _is_one_die(entry: Entry) -> bool:
    return isinstance(entry, Throws) and [len(throw.dice or ()) for throw in entry.throws] == [1]


def _play_throws(game: Game, entry: Throws) -> Iterator[Game]:
    limit, chosen = game.throw_limit, None
    for made, throw in enumerate(entry.throws):
        if made and not game.turn.throws:
            if made < limit and entry.throws[made - 1].dice is None:
                raise DicecupError("record-throw-after-covered")
            raise DicecupError("over-the-limit", count=made)
        kept = game.referee.turn.kept_anyway(game.turn) if chosen is None else chosen
        game = game.play(throw_move(kept, covered=throw.dice is None), throw.dice or ())
        yield game
        chosen = throw.keep
    if entry.is_open and not game.turn.throws:
        raise DicecupError("record-not-open")
    if game.turn.throws and not entry.is_open:
        yield game.play(STAND)
