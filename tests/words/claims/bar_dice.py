"""What each sentence about Bar Dice says, as a question to the referee."""

from dicecup.cli.terminal.card import provisos
from tests.words.claims.trial import all_of, in_scene

HIGH, MIDDLE, LOW, LOWEST = "16666", "15553", "14423", "12345"
NO_ACE = "23456"
# Three hands that rise, in a round of three: each takes the lead, so each may stand.
C_WINS = (LOWEST, LOW, HIGH)


def limits(trial, players, **house):
    """The opener's limit, and the second player's after a hand in one throw."""
    house = {"flop": trial.rules.value("flop")} | house
    return tuple(trial.after(*turns, players=players, **house).throw_limit for turns in ([], [LOW]))


def third_limit(trial):
    """After the opener took three throws, and the second player led in one."""
    return trial.after(f"{NO_ACE}, {NO_ACE}, {LOWEST}", HIGH, players="ABC").throw_limit


def limit_is(second, third):
    return lambda trial: limits(trial, "AB", flop="off") == (3, second) and third_limit(trial) == third


def full_turns(trial):
    return limits(trial, "ABC") == limits(trial, "AB") and limits(trial, "AB")[0] == 3


def full_turns_or_a_proviso(trial):
    return full_turns(trial) or bool(provisos(trial.rules, "limit"))


def flop(trial):
    return limits(trial, "ABC") == (1, 1) and limits(trial, "AB")[0] == 3


def always_flop(trial):
    return limits(trial, "ABC") == limits(trial, "AB") == (1, 1)


def throws_again(trial):
    return not always_flop(trial)


def ace_needed(trial):
    return trial.after("66642 ?").hand is None and not trial.may("keep 66", "16642 ?")


def ace_optional(trial):
    return trial.after("66642 ?").hand == "36" and trial.may("keep 66", "66642 ?")


def may_stand_with(trial, dice):
    return trial.may("stand", MIDDLE, f"{dice} ?", limit="none")


def only_the_lead_stands(trial):
    return [may_stand_with(trial, dice) for dice in (HIGH, MIDDLE, LOW)] == [True, False, False]


def level_stands_too(trial):
    return [may_stand_with(trial, dice) for dice in (HIGH, MIDDLE, LOW)] == [True, True, False]


def level_winner(trial):
    return trial.winner(*[f"{NO_ACE}, {NO_ACE}, {HIGH}"] * 2)


def fewer_throws_win(trial):
    return trial.winner(f"{NO_ACE}, {HIGH}", HIGH) == "B"


def sets_in_order(trial):
    return trial.ranks("56", "52", "46", "42", "36", "35", "26") and fewer_throws_win(trial)


def five_aces_are(hand):
    return lambda trial: trial.after("11111 ?").hand == hand == trial.best(1)[0]


def winner_is_safe(trial):
    board = trial.board(*C_WINS, players="ABC")
    return board["final"] and trial.after(*C_WINS, players="ABC").to_move != "C"


def kept_stay_kept(trial):
    return not trial.may("roll", "14426 keep 144, 14443 ?")


def rounds_to_lose(count):
    def claim(trial):
        games = [trial.after(*[LOW, HIGH] * rounds, opener="after-winner") for rounds in (count - 1, count)]
        return [game.loser for game in games] == [None, "A"]

    return claim


def opens_after_b_wins(name):
    return lambda trial: trial.after(LOW, HIGH, final="5").to_move == name


def void_round_is_replayed(trial):
    game = trial.after(*[f"{NO_ACE}, {NO_ACE}, {NO_ACE}"] * 2, ace="needed")
    return game.rounds[-1].winner is None and game.to_move == "A"


def after_keeping_a_six(hand):
    return lambda trial: trial.after("11623 keep 116, 11655 ?").hand == hand


def ones_are_wild(trial):
    return trial.after("11345 ?").hand == "35"


def keeps_with_an_ace(trial):
    return trial.may("keep 144", "14426 ?")


CLAIMS = {
    "preset.classic.about": all_of(full_turns, limit_is(1, 1)),
    "preset.tavern.about": all_of(flop, lambda trial: level_winner(trial) is None),
    "card.goal": winner_is_safe,
    "card.hands": ones_are_wild,
    "card.order": all_of(sets_in_order, five_aces_are("56")),
    "card.order-aces": all_of(sets_in_order, five_aces_are("five-aces")),
    "card.turn": full_turns,
    "card.turn-flop": flop,
    "card.turn-one": always_flop,
    "card.kept": all_of(kept_stay_kept, throws_again),
    "card.round": lambda trial: trial.after("11111", players="ABC").to_move == "B",
    "card.stand": only_the_lead_stands,
    "card.stand-level": level_stands_too,
    "card.void": void_round_is_replayed,
    "rule.limit.leader.line": all_of(limit_is(1, 1), full_turns_or_a_proviso),
    "rule.limit.opener.line": all_of(limit_is(1, 3), full_turns_or_a_proviso),
    "rule.limit.none.line": all_of(limit_is(3, 3), full_turns_or_a_proviso),
    "rule.limit.with.flop.on": flop,
    "rule.limit.with.flop.always": always_flop,
    "rule.flop.always.line": always_flop,
    "rule.flop.off.line": full_turns,
    "rule.flop.on.line": flop,
    "rule.ace.needed.line": ace_needed,
    "rule.ace.optional.line": ace_optional,
    "rule.point-lock.off.line": after_keeping_a_six("45"),
    "rule.point-lock.on.line": all_of(after_keeping_a_six("36"), lambda trial: not trial.may("keep 146", "14426 ?")),
    "rule.five-aces.56.line": five_aces_are("56"),
    "rule.five-aces.top.line": five_aces_are("five-aces"),
    "rule.ties.earlier.line": lambda trial: level_winner(trial) == "A",
    "rule.ties.again.line": all_of(level_stands_too, lambda trial: level_winner(trial) is None),
    "rule.final.1.line": rounds_to_lose(1),
    "rule.final.3.line": rounds_to_lose(2),
    "rule.final.5.line": rounds_to_lose(3),
    "rule.opener.after-winner.line": opens_after_b_wins("A"),
    "rule.opener.hammer.line": all_of(opens_after_b_wins("B"), void_round_is_replayed),
    "lesson.step.safe": winner_is_safe,
    "lesson.safe": winner_is_safe,
    "lesson.shared": lambda trial: level_winner(trial) is None,
    "lesson.count": ones_are_wild,
    "lesson.ace-needed": ace_needed,
    "lesson.no-ace": ace_needed,
    "lesson.without-ace": ace_optional,
    "lesson.step.throw": full_turns,
    "lesson.throws": full_turns,
    "lesson.step.throw-final": flop,
    "lesson.throws-final": flop,
    "lesson.keep-with-ace": all_of(ace_needed, kept_stay_kept),
    "lesson.keep-any": all_of(ace_optional, kept_stay_kept),
    "lesson.keep-three": all_of(keeps_with_an_ace, throws_again),
    "lesson.limit-leader": limit_is(1, 1),
    "lesson.stand": only_the_lead_stands,
    "lesson.stand-level": level_stands_too,
    "lesson.order": sets_in_order,
    "lesson.fewer-throws": all_of(full_turns, fewer_throws_win),
    "lesson.all-day": full_turns,
    "lesson.fewer-throws-win": all_of(flop, fewer_throws_win),
    "lesson.final-1": rounds_to_lose(1),
    "lesson.final-3": rounds_to_lose(2),
    "lesson.final-5": rounds_to_lose(3),
}
# Most scenes take several throws. The claims about the flop bring it back.
CLAIMS = {key: in_scene(claim, flop="off") for key, claim in CLAIMS.items()}

# Headings, and captions of pictures whose hands tests/web/panels/test_guides.py puts to the referee.
LABELS = {
    *("lesson.step.set", "lesson.step.lead", "lesson.step.final", "lesson.final", "lesson.first-throw"),
    *("lesson.four-fives", "lesson.two-throws", "lesson.more-dice", "lesson.higher-face", "lesson.lowest"),
}
