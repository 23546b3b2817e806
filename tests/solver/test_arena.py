from collections import Counter

import pytest

from dicecup.games.catalogue import resolve_rules
from dicecup.solver import arena
from dicecup.solver.arena import BotFailed, Match, run
from tests.support.records import refused

RULES = resolve_rules("bar-dice")
OURS = "tests.support.arena_bots"


def test_the_result_follows_from_the_seed_however_many_processes_play():
    match = Match(RULES, ("easy", f"{OURS}:at_random", "regular"), seed=5)
    alone = run(match, 150, jobs=1)
    assert run(match, 150, jobs=2) == alone
    assert run(match._replace(seed=6), 150, jobs=1) != alone
    assert sum(score.losses for score in alone) == 150
    assert alone[-1].bot == f"{OURS}:at_random"


def test_every_bot_has_every_seat_equally_often(monkeypatch):
    seatings = []
    start_game = arena.start_game
    monkeypatch.setattr(
        arena, "start_game", lambda *args, **kw: seatings.append(start_game(*args, **kw)) or seatings[-1]
    )
    run(Match(RULES, ("easy", "regular", "regular")), 30, jobs=1)
    seats = Counter(name for game in seatings[1:] for name in game.players if name.startswith("easy"))
    assert seats == {"easy 1": 10, "easy 2": 10, "easy 3": 10}
    assert all(game.to_move == game.players[0] for game in seatings)


def test_a_bot_in_several_seats_is_rated_per_seat():
    scores = {score.bot: score for score in run(Match(RULES, ("easy", "regular", "regular")), 90, jobs=1)}
    assert scores["regular"].seats == 2
    assert scores["easy"].rate + 2 * scores["regular"].rate == pytest.approx(1)
    assert all(score.low < score.rate < score.high for score in scores.values())


@pytest.mark.parametrize(("losses", "low", "high"), [(0, 0, 0.0370), (50, 0.4038, 0.5962), (90, 0.8256, 0.9448)])
def test_the_interval_is_wilsons(monkeypatch, losses, low, high):
    monkeypatch.setattr(Match, "play", lambda self, number: "easy" if number < losses else "regular")
    (score,) = (score for score in run(Match(RULES, ("easy", "regular")), 100, jobs=1) if score.bot == "easy")
    assert (score.low, score.high) == pytest.approx((low, high), abs=5e-5)


def test_progress_runs_to_the_end():
    told = []
    run(Match(RULES, ("easy", "regular")), 7, jobs=1, progress=told.append)
    assert told == [done / 7 for done in range(1, 8)]


@pytest.mark.parametrize(
    ("bot", "code", "jobs"),
    [
        ("raises", "bot-raised", 2),
        ("exits", "bot-raised", 1),
        ("cheats", "bot-illegal", 1),
        ("forgets_to_answer", "bot-illegal", 1),
        ("answers_a_list", "bot-illegal", 1),
    ],
)
def test_a_faulty_bot_is_named_with_the_position(bot, code, jobs):
    with pytest.raises(BotFailed) as caught:
        run(Match(RULES, ("regular", f"{OURS}:{bot}")), 50, jobs)
    failure = caught.value
    assert (failure.code, failure.facts["bot"], failure.facts["number"]) == (code, f"{OURS}:{bot}", 1)
    assert failure.game.to_move == f"{bot} 2"
    assert ("arena_bots.py" in failure.trace) == (code == "bot-raised")


def test_a_bot_that_kills_its_process_does_not_hang_the_arena():
    with refused("arena-worker-died"):
        run(Match(RULES, ("regular", f"{OURS}:dies")), 10, jobs=2)


@pytest.mark.parametrize(
    ("bots", "code"),
    [
        (("easy", "hard"), "bot-unknown"),
        (("easy", "no_such_module:bot"), "bot-not-loaded"),
        (("easy", f"{OURS}:missing"), "bot-not-loaded"),
        (("easy", "a b:c"), "bot-not-loaded"),
        (("easy", f"{OURS}:not_a_function"), "bot-not-a-function"),
        (("easy",), "player-count"),
        ((), "player-count"),
        (("easy",) * 33, "player-count"),
    ],
)
def test_a_match_that_cannot_be_played_is_refused(bots, code):
    with refused(code):
        run(Match(RULES, bots), 10)
