"""A line's entry as moves, each of which the referee checks."""

from collections.abc import Iterator

from dicecup.errors import DicecupError, IllegalMove
from dicecup.games.dice import Dice, spell, together
from dicecup.games.game import Game
from dicecup.games.moves import CALL, LIFT, NOTHING, STAND, throw_move
from dicecup.games.position import Phase
from dicecup.games.turn import Turn
from dicecup.record.entries import Entry, Lift, Throws, WrittenCall, hand_alone, read_entry, read_faces
from dicecup.record.text import excerpt


def play_typed(game: Game, typed: str) -> list[Game]:
    """The game after each move of what follows a name. A refusal quotes that, and says what to type if it can."""
    try:
        return list(_play_entry(game, read_entry(typed, game.referee, game.round.phase is Phase.ROLL_OFF)))
    except DicecupError as error:
        hand = hand_alone(typed, game.referee)
        if error.code in ("record-unreadable-turn", "dice-count") and hand in game.referee.turn.hands and game.calls:
            raise DicecupError("record-call-needs-throws", text=excerpt(typed), example=_example(game, hand)) from None
        if error.code in ("unknown-hand", "must-cover") and game.calls:
            error.facts = {"hint": error.code, "example": _example(game)} | error.facts | {"text": excerpt(typed)}
        raise


def _example(game: Game, hand: str | None = None) -> str:
    """A legal call as a record has it, of this hand if there is one."""
    calls = [call.removeprefix(f"{CALL} ").replace(LIFT, "lifts") for call in game.calls]
    return next((call for call in calls if call.split()[0] == hand), calls[len(calls) // 2])


def _play_entry(game: Game, entry: Entry) -> Iterator[Game]:
    if game.round.phase is Phase.ROLL_OFF and not _is_one_die(entry):
        raise DicecupError("record-roll-off-once", player=game.to_move)
    if game.first is not None and _is_one_die(entry) and not game.latest_steps:
        raise DicecupError("record-no-roll-off", player=game.to_move)
    if isinstance(entry, Throws):
        yield from _play_throws(game, entry)
    else:
        yield game.play(*move_for(game, entry))


def move_for(game: Game, entry: WrittenCall | Lift) -> tuple[str, Dice]:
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
        try:
            game = game.play(throw_move(kept, covered=throw.dice is None), throw.dice or ())
        except IllegalMove as error:
            if error.code == "must-cover":
                error.facts |= _as_a_call(game, kept, throw.dice or ())
            raise
        yield game
        chosen = throw.keep
    if entry.is_open and not game.turn.throws:
        raise DicecupError("record-not-open")
    if game.turn.throws and not entry.is_open:
        yield game.play(STAND)


def _as_a_call(game: Game, kept: Dice, shown: Dice) -> dict[str, str]:
    """The facts for saying how a throw that should have been covered can be written."""
    rules, throws = game.referee.turn, game.throws + 1
    dice = shown if len(shown) == rules.dice else together(kept, shown)
    example = {"example": f"{rules.hand(Turn(dice, kept, throws))} in {throws}"} if len(dice) == rules.dice else {}
    return example | {"shown": spell(reversed(dice))}
