"""What each sentence about Schock says, as a question to the referee."""

from dicecup.cli.terminal.card import card_paragraphs, provisos
from dicecup.record import verdict
from tests.words.claims.trial import all_of, in_scene

AUS, WORST, SCHOCK_AUS = "111", "322", "schock-aus"
# Plenty of coasters, so that a price is paid in full.
PLENTY = {"tokens": "30"}


def last_round(game):
    return verdict(game)["rounds"][-1]


def paid(trial, *turns, **table):
    return last_round(trial.after(*turns, **table))["paid"]


def prices(trial):
    return [paid(trial, dice, WORST, **PLENTY) for dice in ("116", "112", "444", "345", "642")] == [6, 2, 3, 2, 1]


def above_schock_6(*hands):
    return lambda trial: trial.best(len(hands) + 2) == [SCHOCK_AUS, *hands, "schock-6"]


def costs(dice, price):
    return lambda trial: paid(trial, dice, WORST, **PLENTY) == price


def jule(trial):
    best = trial.best(4)
    return best[best.index("schock-6") - 1] == trial.after("135, 421 ?").hand == "jule" and costs("421", 7)(trial)


def no_jule(trial):
    return trial.after("421 ?").hand == "421"


def high_221(price):
    return all_of(costs("221", price), lambda trial: trial.best(2) == [SCHOCK_AUS, trial.after("135, 221 ?").hand])


def aus_costs(price):
    """Also among several, from a winner, and when less is left."""
    return lambda trial: (
        paid(trial, AUS, AUS, **PLENTY) == price
        and paid(trial, "116", WORST, WORST, AUS, tokens="12", opener="loser") == 6
        and trial.board(AUS, WORST, **PLENTY)["stack"] == 30 - price
    )


def schocks_above_bocks(trial):
    return trial.ranks("schock-6", "schock-2", "bock-6", "bock-2", "street-456", "street-123", "666", WORST)


def schock_2_below_bocks(trial):
    return trial.ranks("schock-6", "schock-3", "bock-6", "bock-2", "schock-2", "street-456", "street-123", "666", WORST)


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
    game = trial.after("116", WORST, AUS, WORST, opener="loser", **PLENTY)
    return last_round(game)["tokens"] == {"A": 30, "B": 0}


def pays_what_there_is(trial):
    return prices(trial) and paid(trial, "116", WORST, tokens="2") == 2


def limits(*expected):
    """The opener's, and the next player's after one throw and after two."""
    return lambda trial: tuple(trial.after(*turns).throw_limit for turns in ([], ["642"], ["642, 642"])) == expected


def one_throw_each(*expected):
    """In the first round, the second, the first after the stack is empty, and the first of the second half."""

    def claim(trial):
        table = {"loading": trial.rules.value("loading"), "tokens": "3", "halves": "2", "players": "ABC"}
        before = [(), EMPTY_STACK[:3], EMPTY_STACK, ("116", "642", WORST)]
        games = [trial.after(*turns, opener="loser", **table) for turns in before]
        has_roll_off = trial.after(first=None, **table).first != "A"
        return tuple(game.throw_limit == 1 for game in games) == expected and has_roll_off != any(expected)

    return claim


NO_LOADING = one_throw_each(False, False, False, False)
FIRST_ROUND = one_throw_each(True, False, False, True)
WHOLE_STACK = one_throw_each(True, True, False, True)


def no_loading_or_a_proviso(trial):
    return NO_LOADING(trial) or bool(provisos(trial.rules, "limit"))


def no_loading_or_the_card_says_so(trial):
    return NO_LOADING(trial) or any(".loading-" in key for keys in card_paragraphs(trial.rules) for key in keys)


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


def opens_after_the_loser(trial):
    """C loses. Then B or A does, which empties the stack and makes the other safe."""
    first = ("653", "642", WORST)
    rounds = [first, (*first, "642", WORST, "653"), (*first, WORST, "642", "653")]
    return [trial.after(*turns, players="ABC", tokens="2").to_move for turns in rounds] == ["A", "C", "C"]


def loser_opens_the_next_half(trial):
    return trial.after("642", WORST, tokens="1").to_move == "B"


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


def turns_sixes(first, second):
    """How many ones three sixes can make in the first throw and in the second, of three."""

    def most(trial, turn):
        return sum(trial.may(move, turn) for move in ("keep 1", "keep 11"))

    return lambda trial: (
        (most(trial, "666 ?"), most(trial, "642, 666 ?")) == (first, second)
        and trial.may("keep 1", "366 ?") == bool(first)
    )


def covers(*expected):
    """The ways to make a throw: the opener's first and third, and the next player's first, of two and of one."""

    def ways(trial, turns):
        return {move for move in trial.after(*turns, limit="opener").legal if move.startswith("roll")}

    scenes = [], ["642, 642 ?"], ["642, 642"], ["642"]
    return lambda trial: tuple(ways(trial, turns) for turns in scenes) == expected


OPEN, COVERED = {"roll"}, {"roll covered"}
EITHER = OPEN | COVERED
LAST = covers(OPEN, COVERED, OPEN, COVERED)
THIRD = covers(OPEN, COVERED, OPEN, OPEN)
CHOICE = covers(EITHER, EITHER, OPEN, OPEN)
FREE = covers(EITHER, EITHER, EITHER, EITHER)
FREE_LAST = covers(EITHER, COVERED, EITHER, COVERED)


def wins_a_tie(name):
    """A's hand is the earlier, and B's took fewer throws."""
    return lambda trial: trial.winner("135, 642", "642") == name and trial.winner("642", "642") == "A"


def stack_is_as_said(trial):
    return trial.board()["stack"] == int(trial.rules.value("tokens"))


def stammtisch(trial):
    return all_of(all_coasters_lose_a_half, turns_sixes(2, 2), LAST)(trial)


CLAIMS = {
    "preset.classic.about": all_of(
        all_coasters_lose_the_game, keeps("keep 1"), lambda trial: trial.board()["stack"] == 13
    ),
    "preset.stammtisch.about": stammtisch,
    "preset.jule.about": all_of(stammtisch, above_schock_6("jule"), lambda trial: trial.board()["stack"] == 15),
    "card.lose": all_coasters_lose_the_game,
    "card.lose-half": all_coasters_lose_a_half,
    "card.best": above_schock_6(),
    "card.best-jule": above_schock_6("jule"),
    "card.best-221": above_schock_6("high-221"),
    "card.best-221-jule": above_schock_6("high-221", "jule"),
    "card.hands": schocks_above_bocks,
    "card.hands-low-schock-2": schock_2_below_bocks,
    "card.late": some_are_only_numbers,
    "card.pay": pays_what_there_is,
    "card.prices": all_of(prices, no_jule),
    "card.prices-jule": all_of(prices, jule),
    "card.aus": aus_has_no_price,
    "card.aus-all": aus_costs_all,
    **{f"card.aus-{price}": aus_costs(price) for price in (7, 8)},
    **{f"card.price-221-{price}": high_221(price) for price in (7, 9)},
    "card.turn": all_of(limits(3, 1, 2), anyone_may_stand, no_loading_or_the_card_says_so),
    "card.turn-three": all_of(limits(3, 3, 3), anyone_may_stand, no_loading_or_the_card_says_so),
    "card.loading-first-round": FIRST_ROUND,
    "card.loading-stack": WHOLE_STACK,
    "card.stack": winner_hands_over,
    "card.safe": safe_for_good,
    "card.safe-half": safe_for_the_half,
    "rule.tokens.line": stack_is_as_said,
    "rule.halves.1.line": all_coasters_lose_the_game,
    "rule.halves.2.line": all_coasters_lose_a_half,
    "rule.aus.uncounted.line": aus_has_no_price,
    "rule.aus.all.line": aus_costs_all,
    **{f"rule.aus.{price}.line": aus_costs(price) for price in (7, 8)},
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
    "rule.sixes.off.line": turns_sixes(0, 0),
    "rule.sixes.on.line": turns_sixes(2, 2),
    "rule.sixes.first-throw.line": turns_sixes(2, 0),
    "rule.sixes.per-throw.line": turns_sixes(2, 1),
    "rule.cover.off.line": covers(OPEN, OPEN, OPEN, OPEN),
    "rule.cover.last.line": LAST,
    "rule.cover.choice.line": CHOICE,
    "rule.cover.third.line": THIRD,
    "rule.cover.free.line": FREE,
    "rule.cover.free-last.line": FREE_LAST,
    "rule.limit.opener.line": all_of(limits(3, 1, 2), no_loading_or_a_proviso),
    "rule.limit.none.line": all_of(limits(3, 3, 3), no_loading_or_a_proviso),
    "rule.limit.with.loading.first-round": FIRST_ROUND,
    "rule.limit.with.loading.stack": WHOLE_STACK,
    "rule.loading.off.line": NO_LOADING,
    "rule.loading.first-round.line": FIRST_ROUND,
    "rule.loading.stack.line": WHOLE_STACK,
    "rule.ties.earlier.line": wins_a_tie("A"),
    "rule.ties.fewer-throws.line": wins_a_tie("B"),
    "rule.jule.off.line": no_jule,
    "rule.jule.on.line": jule,
    "rule.high-221.off.line": lambda trial: trial.best(99)[-1] == "221",
    **{f"rule.high-221.{price}.line": high_221(price) for price in (7, 9)},
    "rule.bock-over-schock-2.off.line": schocks_above_bocks,
    "rule.bock-over-schock-2.on.line": schock_2_below_bocks,
    "rule.opener.loser.line": opens("B"),
    "rule.opener.most-tokens.line": opens("C"),
    "rule.opener.after-loser.line": opens_after_the_loser,
    "rule.opener.with.halves.2": loser_opens_the_next_half,
    "lesson.goal": all_coasters_lose_the_game,
    "lesson.goal-halves": all_coasters_lose_a_half,
    "lesson.stack": stack_is_as_said,
    "lesson.step.throw": lambda trial: trial.after().throw_limit == 3,
    "lesson.keep-ones": all_of(keeps("keep 1"), anyone_may_stand),
    "lesson.keep-any": all_of(keeps("keep 1", "keep 5"), anyone_may_stand),
    "lesson.limit": limits(3, 1, 2),
    "lesson.keep-one": lambda trial: trial.may("keep 1", "135 ?"),
    "lesson.stand": lambda trial: trial.may("stand", "135 keep 1, 114 ?"),
    "lesson.sixes-how": turns_sixes(2, 2),
    "lesson.sixes-first-throw": turns_sixes(2, 0),
    "lesson.sixes-per-throw": turns_sixes(2, 1),
    "lesson.covered-third": THIRD,
    "lesson.covered-free": FREE,
    "lesson.covered-free-last": FREE_LAST,
    "lesson.covered-last": LAST,
    "lesson.covered-choice": CHOICE,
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
# Most scenes take several throws in a first round. The claims about loading bring it back.
CLAIMS = {key: in_scene(claim, loading="off") for key, claim in CLAIMS.items()}

# Headings and names, which no house rule can make untrue.
LABELS = {
    *("card.goal", "lesson.step.goal", "lesson.step.hands", "lesson.step.pay", "lesson.step.safe"),
    *("lesson.coasters", "lesson.prices", "lesson.first-throw", "lesson.sixes", "lesson.covered"),
}
