"""What each sentence about Schock says, as a question to the referee."""

from dicecup.record import verdict
from tests.words.claims.trial import all_of

AUS, WORST = "111", "221"
# Plenty of coasters, so that a price is paid in full.
PLENTY = {"tokens": "30"}


def last_round(game):
    return verdict(game)["rounds"][-1]


def paid(trial, *turns, **table):
    return last_round(trial.after(*turns, **table))["paid"]


def prices(trial):
    return [paid(trial, dice, WORST, **PLENTY) for dice in ("116", "112", "444", "345", "642")] == [6, 2, 3, 2, 1]


def jule(trial):
    return trial.best(2) == ["schock-aus", "jule"] and paid(trial, "421", WORST, **PLENTY) == 7


def no_jule(trial):
    return trial.best(2) == ["schock-aus", "schock-6"] and trial.after("421 ?").hand == "421"


def schocks_above_bocks(trial):
    return trial.ranks("schock-6", "schock-2", "bock-6", "bock-2", "street-456", "street-123", "666", "221")


def schock_2_below_bocks(trial):
    return trial.ranks("schock-6", "schock-3", "bock-6", "bock-2", "schock-2", "street-456", "street-123", "666", "221")


def all_coasters_lose_the_game(trial):
    return trial.after("642", WORST, tokens="1").loser == "B"


def all_coasters_lose_a_half(trial):
    """B loses the first half and opens the second."""
    after = [trial.after("642", WORST, *more, tokens="1") for more in ([], [WORST, "642"], ["642", WORST])]
    return [game.loser for game in after] == [None, "B", None] and trial.board("642", WORST, "642", WORST, tokens="1")[
        "final"
    ]


def aus_has_no_price(trial):
    return (
        trial.winner(AUS, "114", WORST, players="ABC") == "A"
        and paid(trial, AUS, "114", WORST, players="ABC", **PLENTY) == 4
    )


def aus_costs_all(trial):
    """B has 6 from the first round when A loses to Schock aus."""
    game = trial.after("116", WORST, AUS, WORST, **PLENTY)
    return last_round(game)["tokens"] == {"A": 30, "B": 0}


def pays_what_there_is(trial):
    return prices(trial) and paid(trial, "116", WORST, tokens="2") == 2


def limit(trial):
    return [trial.after(*turns).throw_limit for turns in ([], ["642"], ["642, 642"])] == [3, 1, 2]


def anyone_may_stand(trial):
    return trial.may("stand", f"{WORST} ?") and trial.may("stand", "642, 114", f"{WORST} ?")


# Of three coasters, C takes two and then B one; A has none. B, the loser, has fewer than C.
EMPTY_STACK = ("345", "642", WORST, "642", "532", WORST)
THREE = {"players": "ABC", "tokens": "3"}


def winner_hands_over(trial):
    game = trial.after(*EMPTY_STACK, WORST, "642", opener="loser", **THREE)
    return last_round(game)["tokens"] == {"A": 0, "B": 2, "C": 1}


def players_after_b_takes_all(trial):
    """A sits out while B loses the other two coasters; is A dealt in again?"""
    game = trial.after(*EMPTY_STACK, WORST, "116", opener="loser", **THREE)
    assert [turn.seat for turn in game.rounds[-1].turns] == [1, 2]
    return 0 if game.over else len(game.referee.score.playing(game.round.score))


def safe_for_good(trial):
    return players_after_b_takes_all(trial) == 0


def safe_for_the_half(trial):
    return players_after_b_takes_all(trial) == 3


def opens(name):
    return lambda trial: (
        trial.after("642", WORST, **PLENTY).to_move == "B" and trial.after(*EMPTY_STACK, **THREE).to_move == name
    )


def keeps(*moves):
    return lambda trial: {move for move in ("roll", "keep 1", "keep 5") if trial.may(move, "135 ?")} == {"roll", *moves}


def takes_back(allowed):
    return lambda trial: trial.may("roll", "135 keep 1, 146 ?") == allowed


def counts(dice, *expected):
    """Whether the dice are more than a number on a first throw, in one later throw, and put together."""
    turns = (dice, f"135, {dice}", f"{dice[0]}12 keep {dice[0]}, {dice}")
    return lambda trial: tuple(not trial.after(f"{turn} ?", keep="any").hand.isdigit() for turn in turns) == expected


def some_are_only_numbers(trial):
    return not all_of(counts("444", True, True, True), counts("345", True, True, True))(trial)


def turns_sixes(allowed):
    return lambda trial: trial.may("keep 1", "366 ?") == trial.may("keep 11", "666 ?") == allowed


def covers(first, third):
    """The opener's ways to make the first and the third throw."""

    def ways(game):
        return {move for move in game.legal if move.startswith("roll")}

    return lambda trial: (ways(trial.after()), ways(trial.after("642, 642 ?"))) == (first, third)


OPEN, COVERED = {"roll"}, {"roll covered"}


def wins_a_tie(name):
    """A's hand is the earlier, and B's took fewer throws."""
    return lambda trial: trial.winner("135, 642", "642") == name and trial.winner("642", "642") == "A"


def stack_is_as_said(trial):
    return trial.board()["stack"] == int(trial.rules.value("tokens"))


def stammtisch(trial):
    return all_of(all_coasters_lose_a_half, turns_sixes(True), covers(OPEN, COVERED))(trial)


CLAIMS = {
    "preset.classic.about": all_of(
        all_coasters_lose_the_game, keeps("keep 1"), lambda trial: trial.board()["stack"] == 13
    ),
    "preset.stammtisch.about": stammtisch,
    "preset.jule.about": all_of(stammtisch, jule, lambda trial: trial.board()["stack"] == 15),
    "card.lose": all_coasters_lose_the_game,
    "card.lose-half": all_coasters_lose_a_half,
    "card.best": no_jule,
    "card.best-jule": jule,
    "card.hands": schocks_above_bocks,
    "card.hands-low-schock-2": schock_2_below_bocks,
    "card.late": some_are_only_numbers,
    "card.pay": pays_what_there_is,
    "card.prices": all_of(prices, no_jule),
    "card.prices-jule": all_of(prices, jule),
    "card.aus": aus_has_no_price,
    "card.aus-all": aus_costs_all,
    "card.turn": all_of(limit, anyone_may_stand),
    "card.stack": winner_hands_over,
    "card.safe": safe_for_good,
    "card.safe-half": safe_for_the_half,
    "rule.tokens.line": stack_is_as_said,
    "rule.halves.1.line": all_coasters_lose_the_game,
    "rule.halves.2.line": all_coasters_lose_a_half,
    "rule.aus.uncounted.line": aus_has_no_price,
    "rule.aus.all.line": aus_costs_all,
    "rule.keep.ones.line": keeps("keep 1"),
    "rule.keep.any.line": keeps("keep 1", "keep 5"),
    "rule.take-back.off.line": takes_back(False),
    "rule.take-back.on.line": takes_back(True),
    "rule.street.first-throw.line": counts("345", True, False, False),
    "rule.street.one-throw.line": counts("345", True, True, False),
    "rule.street.built.line": counts("345", True, True, True),
    "rule.bock.first-throw.line": counts("444", True, False, False),
    "rule.bock.one-throw.line": counts("444", True, True, False),
    "rule.bock.built.line": counts("444", True, True, True),
    "rule.sixes.off.line": turns_sixes(False),
    "rule.sixes.on.line": turns_sixes(True),
    "rule.cover.off.line": covers(OPEN, OPEN),
    "rule.cover.last.line": covers(OPEN, COVERED),
    "rule.cover.choice.line": covers(OPEN | COVERED, OPEN | COVERED),
    "rule.ties.earlier.line": wins_a_tie("A"),
    "rule.ties.fewer-throws.line": wins_a_tie("B"),
    "rule.jule.off.line": no_jule,
    "rule.jule.on.line": jule,
    "rule.bock-over-schock-2.off.line": schocks_above_bocks,
    "rule.bock-over-schock-2.on.line": schock_2_below_bocks,
    "rule.opener.loser.line": opens("B"),
    "rule.opener.most-tokens.line": opens("C"),
    "lesson.goal": all_coasters_lose_the_game,
    "lesson.goal-halves": all_coasters_lose_a_half,
    "lesson.stack": stack_is_as_said,
    "lesson.step.throw": limit,
    "lesson.keep-ones": all_of(keeps("keep 1"), anyone_may_stand),
    "lesson.keep-any": all_of(keeps("keep 1", "keep 5"), anyone_may_stand),
    "lesson.limit": limit,
    "lesson.keep-one": lambda trial: trial.may("keep 1", "135 ?"),
    "lesson.stand": lambda trial: trial.may("stand", "135 keep 1, 114 ?"),
    "lesson.sixes-how": turns_sixes(True),
    "lesson.covered-last": covers(OPEN, COVERED),
    "lesson.covered-choice": covers(OPEN | COVERED, OPEN | COVERED),
    "lesson.pay": prices,
    "lesson.aus": aus_has_no_price,
    "lesson.ties": wins_a_tie("A"),
    "lesson.opens": opens("B"),
    "lesson.best": lambda trial: paid(trial, "114", "532", **PLENTY) == 4,
    "lesson.worst": lambda trial: paid(trial, "114", "532") == 4,
    "lesson.worst-short": lambda trial: paid(trial, "114", "532") == trial.board()["stack"] < 4,
    "lesson.safe": winner_hands_over,
    "lesson.none-safe": safe_for_good,
    "lesson.none-safe-half": safe_for_the_half,
}

# Headings and names, which no house rule can make untrue.
LABELS = {
    *("card.goal", "lesson.step.goal", "lesson.step.hands", "lesson.step.pay", "lesson.step.safe"),
    *("lesson.coasters", "lesson.prices", "lesson.first-throw", "lesson.sixes", "lesson.covered"),
}
