"""The reason for the best move: the figure that makes most of its lead over one rival move.

The mover's chance of losing the game is a sum over the ways in which the round can end: how likely each is, times
what it leaves. So the lead splits exactly into a part for each chance, and a part for what each way leaves.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from dicecup.games.game import Game
from dicecup.games.moves import STAND
from dicecup.solver.model import EQUAL, Event, Prospect, WhyCode
from dicecup.solver.results import Comparison, Why

# Chances are shown to a tenth of a point, and tokens to a tenth. A reason must not quote the same figure twice.
_CHANCE_SHOWN, _TOKENS_SHOWN = 0.001, 0.1
_NO_LEAD = 0.0001
_SETBACK: WhyCode = "loses-round"


class _Part(NamedTuple):
    lead: float
    code: WhyCode
    best: float
    other: float


def reason_for(game: Game, losses: Mapping[str, float], prospect: Callable[[str], Prospect]) -> Why:
    """`losses` has the moves, best first. The rival is the next that is worse, or standing if that looks better."""
    move, runner_up, *_ = losses
    worse = [each for each, lose in losses.items() if lose > losses[move] + _NO_LEAD]
    if not worse:
        return Why("equal", Comparison(runner_up, losses[move], losses[runner_up], None))
    rival, best, other = worse[0], prospect(move), prospect(worse[0])
    if STAND in worse[1:] and _looks_better(standing := prospect(STAND), best):
        rival, other = STAND, standing
    # A figure must make a fair part of the lead. The rest is in such things as who gets tokens, and who opens next.
    part = max([_Part((other.lose - best.lose) / 3, "overall", best.lose, other.lose), *_parts(best, other)])
    throws = _left_by_standing(game) if STAND in (move, rival) else None
    return Why(part.code, Comparison(rival, part.best, part.other, throws))


def _looks_better(one: Prospect, other: Prospect) -> bool:
    if _SETBACK in one.events:
        return one.events[_SETBACK].chance < other.events[_SETBACK].chance - EQUAL
    return one.events["wins-round"].chance > other.events["wins-round"].chance + EQUAL


def _parts(best: Prospect, other: Prospect) -> Iterator[_Part]:
    """Only those whose figure is plainly better after the best move."""
    rests = _rest(best), _rest(other)
    # Where the round is sure to end in one of the events, they are weighed against the whole.
    usual = _leaves(*rests) if max(rest.chance for rest in rests) > EQUAL else (best.lose + other.lose) / 2
    for code, ours in best.events.items():
        theirs = other.events[code]
        more = ours.chance - theirs.chance
        if (-more if code == _SETBACK else more) > _CHANCE_SHOWN:
            yield _Part(more * (usual - _leaves(ours, theirs)), code, ours.chance, theirs.chance)
        if code == _SETBACK and min(ours.chance, theirs.chance) > EQUAL:
            taken = best.takes / ours.chance, other.takes / theirs.chance
            if taken[1] - taken[0] > _TOKENS_SHOWN:
                yield _Part(_lead_within(ours, theirs), "takes-fewer", *taken)
    if best.sheds and other.sheds and min(rest.chance for rest in rests) > EQUAL:
        shed = best.sheds[1] / rests[0].chance, other.sheds[1] / rests[1].chance
        if shed[0] - shed[1] > _TOKENS_SHOWN:
            yield _Part(_lead_within(*rests), best.sheds[0], *shed)


def _rest(prospect: Prospect) -> Event:
    """That none of the events comes about."""
    events = prospect.events.values()
    return Event(1 - sum(each.chance for each in events), prospect.lose - sum(each.lose for each in events))


def _leaves(*events: Event) -> float:
    """The chance of losing the game after this event, on average over the moves that can lead to it."""
    after = [each.lose / each.chance for each in events if each.chance > EQUAL]
    return sum(after) / len(after)


def _lead_within(ours: Event, theirs: Event) -> float:
    return (ours.chance + theirs.chance) / 2 * (_leaves(theirs) - _leaves(ours))


def _left_by_standing(game: Game) -> int | None:
    if len(game.turns) + 1 == len(game.round.order):
        return None
    limit = game.play(STAND).round.terms.limit
    return limit if limit < game.round.terms.limit else None
