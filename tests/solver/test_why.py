"""The reasons quote true figures: the referee counts them out again, throw by throw."""

from collections import Counter
from itertools import islice, product
from typing import get_args

import pytest

from dicecup.cli.wording import reason_text
from dicecup.solver import BOTS, odds
from dicecup.solver.catalogue import model_for
from dicecup.solver.model import WhyCode
from dicecup.solver.results import Comparison, HabitCode, Why
from dicecup.words import LANGUAGES, say
from tests.support.positions import erratic, positions, table
from tests.support.schock_games import schock


def ends_of_round(game, move, known=None):
    """The chance of each outcome, as its winner, its loser, and the score after it."""
    known = {} if known is None else known
    falls = Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=game.dice_for(move)))
    ends = Counter()
    for dice, ways in falls.items():
        after = game.play(move, dice)
        if len(after.past.rounds) > len(game.past.rounds):
            outcome = after.rounds[-1]
            onward = {(outcome.winner, outcome.loser, outcome.settlement.after): 1}
        else:
            key = after.turn.dice, after.kept, after.throws, *((each.hand or each.dice) for each in after.turns)
            onward = known.get(key) or known.setdefault(key, ends_of_round(after, BOTS["best"](after), known))
        ends.update({end: chance * ways / falls.total() for end, chance in onward.items()})
    return ends


def counted(code, game, move):
    me, before, ends = game.round.seat, game.round.score, ends_of_round(game, move)

    def chance(holds):
        return sum(each for end, each in ends.items() if holds(*end))

    def mean(tokens, holds):
        return sum(each * tokens(end[2]) for end, each in ends.items() if holds(*end)) / chance(holds)

    def goes_on(winner, loser, after):
        return loser != me and max(after.held) < 13 and (after.stack or after.held[me])

    return {
        "loses-round": lambda: chance(lambda winner, loser, after: loser == me),
        "ends-half": lambda: chance(lambda winner, loser, after: loser != me and max(after.held) == 13),
        "gets-safe": lambda: chance(lambda _, loser, after: max(after.held) < 13 and not after.stack + after.held[me]),
        "takes-fewer": lambda: mean(lambda after: after.held[me] - before.held[me], lambda _, loser, __: loser == me),
        "others-take": lambda: mean(lambda after: before.stack - after.stack, goes_on),
        "hands-on": lambda: mean(lambda after: before.held[me] - after.held[me], goes_on),
        "wins-round": lambda: chance(lambda winner, loser, after: winner == me),
        "voids-round": lambda: chance(lambda winner, loser, after: winner is None),
    }[code]()


def calls(*hands, throws=1):
    return [f"call {hand} in {throws}" for hand in hands]


def play(game, *moves):
    for move, _, dice in (each.partition(": ") for each in moves):
        game = game.play(move, [*map(int, dice)])
    return game


STACK_SHARED = calls("221", "schock-6", "642", "642", "221", "schock-6", "642", "221", "655")
CASES = [
    ("loses-round", table("schock", 3), [*calls("642", throws=2), "roll: 166"]),
    ("takes-fewer", table("schock", 3), [*calls("642", throws=2), "roll: 246"]),
    ("others-take", table("schock", 3), [*calls("322", "642", throws=2), "roll: 113"]),
    ("ends-half", table("schock", 3, "stammtisch"), ["call 642 in 2", "roll: 116", "keep 11 covered", "roll: 113"]),
    ("hands-on", table("schock", 3), [*STACK_SHARED, *calls("322", "642", throws=2), "roll: 114"]),
    ("gets-safe", table("schock", 3), [*STACK_SHARED, *calls("322", "642", throws=2), "roll: 113"]),
    ("wins-round", table("bar-dice", 3), [*calls("34", "35", throws=2), "roll: 12346"]),
    pytest.param("wins-round", table("bar-dice", 3), ["call 34 in 2", "roll: 11112"], marks=pytest.mark.slow),
    ("voids-round", table("bar-dice", 3, ties="again"), [*calls("34", "46", throws=2), "roll: 11236"]),
]


@pytest.mark.parametrize(("code", "start", "moves"), CASES)
def test_each_figure_is_what_the_referee_counts(code, start, moves):
    game = play(start, *moves)
    answer = odds(game)
    assert answer.why.code == code
    assert answer.why.facts.best == pytest.approx(counted(code, game, answer.moves[0].move), abs=1e-9)
    assert answer.why.facts.other == pytest.approx(counted(code, game, answer.why.facts.rival), abs=1e-9)


@pytest.mark.parametrize(
    "start",
    [
        table("bar-dice", 4),
        table("bar-dice", 2, "tavern"),
        table("ship-captain-crew", 3, cargo="either"),
        table("threes", 3),
        table("schock", 3, "stammtisch", tokens=4),
        table("schock", 6, tokens=6),
    ],
    ids=lambda game: f"{game.rules.game}-{len(game.players)}",
)
def test_every_choice_has_a_reason_that_speaks_for_the_best_move(start):
    model = model_for(start.rules, len(start.players))
    for game in islice(positions(start, erratic(2), 2), 60):
        answer = odds(game, wait=False)
        assert (answer.why is None) == (len(game.legal) < 2)
        if answer.why and answer.why.code != "equal":
            facts, losses = answer.why.facts, {each.move: each.lose for each in answer.moves}
            assert losses[facts.rival] > answer.moves[0].lose
            assert (facts.best < facts.other) == (answer.why.code in ("loses-round", "takes-fewer", "overall"))
            if model.shrunk_to(game) == len(game.players):
                followed = model.prospect(game, facts.rival, model.is_solved())
                assert followed.lose == pytest.approx(losses[facts.rival], abs=1e-9)


def test_of_eight_at_the_stammtisch_a_safe_hand_raises_the_stakes_and_a_poor_one_keeps_them_low():
    safe, poor = (odds(schock(8, "stammtisch", moves=[f"roll: {dice}"])) for dice in ("654", "521"))
    assert (safe.moves[0].move, safe.why.code, safe.why.facts.rival) == ("keep 56", "ends-half", "stand")
    assert (poor.moves[0].move, poor.why.code, poor.why.facts.throws) == ("stand", "takes-fewer", 1)


@pytest.mark.parametrize(("house", "throws"), [({}, 1), ({"limit": "none"}, None)])
def test_the_limit_is_named_only_where_standing_lowers_it(house, throws):
    why = odds(schock(5, house=house, moves=["roll: 666"])).why
    assert why.facts.throws == throws


def test_where_nothing_can_be_won_every_move_is_equal():
    assert odds(play(table("bar-dice", 2, limit="none"), "call 56 in 1", "roll: 11223")).why.code == "equal"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_code_has_its_own_words(language):
    reasons = {reason_text(Why(code, Comparison("roll", 0.1, 0.2, None)), language) for code in get_args(WhyCode)}
    assert len(reasons) == len(get_args(WhyCode))
    assert len({say(f"habit.{code}", language) for code in get_args(HabitCode)}) == len(get_args(HabitCode))
