"""Games set up from the lines of a record, for tests that read like the rules."""

from contextlib import contextmanager
from pathlib import Path

import pytest

from dicecup.errors import DicecupError
from dicecup.record import read_record, verdict

EXAMPLES = Path(__file__).parents[1] / "record" / "examples"


def record_text(game, players, *turns, **header):
    """The first player opens unless `first` says otherwise; `first=None` leaves the roll-off in."""
    header = {"game": game, "players": players, "first": players.split(",")[0], **header}
    keys = [f"{key.replace('_', '-')} = {value}" for key, value in header.items() if value is not None]
    return "\n".join([*keys, *turns]) + "\n"


def bar_dice(*turns, players="Joe, Kim, Jim", **header):
    return read_record(record_text("bar-dice", players, *turns, **header)).game


def schock(*turns, players="Anna, Ben, Cem", **header):
    return read_record(record_text("schock", players, *turns, **header)).game


def last_round(game):
    return verdict(game)["rounds"][-1]


def last_hand(game):
    """The hand of the turn that has just ended."""
    return (game.round.turns or game.rounds[-1].turns)[-1].hand


def tokens(game):
    return list(last_round(game)["tokens"].values())


def keeps(game):
    """The dice that may stay out, with "" for none."""
    return {"".join(filter(str.isdigit, move)) for move in game.legal if move != "stand"}


def playing(game):
    """Who plays the round under way, from its opener."""
    return [game.players[seat] for seat in game.round.order]


@contextmanager
def refused(code, **facts):
    with pytest.raises(DicecupError) as caught:
        yield
    assert caught.value.code == code
    assert {name: caught.value.facts.get(name) for name in facts} == facts
