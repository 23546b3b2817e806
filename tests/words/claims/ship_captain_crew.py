"""What each sentence about Ship, Captain, Crew says, as a question to the referee."""

from tests.words.claims import play_down
from tests.words.claims.trial import all_of

LOWEST, LOW, HIGH = "65411", "65423", "65466"
NOTHING = "11111, 11111, 11111"


def hands(trial):
    return [trial.after(f"{dice} ?").hand for dice in ("24566", "55443")] == ["cargo-8", None]


def most_cargo_wins(trial):
    return trial.ranks("cargo-12", "cargo-7", "cargo-2") and trial.winner(NOTHING, LOWEST) == "B"


def in_order(trial):
    offered = [set(trial.after(f"{dice} ?").legal) for dice in ("55443", "64221", "65221")]
    return offered == [{"roll"}, {"keep 6"}, {"keep 56"}] and trial.after(HIGH).throw_limit == 3


def keeps_one_of_the_cargo(allowed):
    return lambda trial: trial.may("keep 456", "65461 ?") and trial.may("keep 4566", "65461 ?") == allowed


def may_stand(*expected):
    return lambda trial: tuple(trial.may("stand", LOW, f"{dice} ?") for dice in (HIGH, LOW, LOWEST)) == expected


CLAIMS = play_down.shared_claims(LOWEST, LOW, HIGH, f"11111, 11111, {HIGH}") | {
    "preset.classic.about": all_of(in_order, keeps_one_of_the_cargo(False)),
    "card.hands": all_of(hands, most_cargo_wins),
    "card.turn": in_order,
    "card.kept": lambda trial: not trial.may("roll", "64221 keep 6, 61111 ?"),
    "card.stand": may_stand(True, False, False),
    "card.stand-level": may_stand(True, True, False),
    "card.void": lambda trial: trial.winner(NOTHING, NOTHING) is None,
    "rule.cargo.both.line": keeps_one_of_the_cargo(False),
    "rule.cargo.either.line": keeps_one_of_the_cargo(True),
    "lesson.order": in_order,
    "lesson.ship-only": in_order,
    "lesson.no-ship": hands,
    "lesson.cargo": all_of(hands, most_cargo_wins),
    "lesson.both": keeps_one_of_the_cargo(False),
    "lesson.either": keeps_one_of_the_cargo(True),
    "lesson.best": lambda trial: trial.best(1) == ["cargo-12"],
    "lesson.lowest": most_cargo_wins,
}

LABELS = play_down.LABELS | {"lesson.step.aboard", "lesson.step.cargo", "lesson.second-throw", "lesson.manned"}
