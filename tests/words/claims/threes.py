"""What each sentence about Threes says, as a question to the referee."""

from tests.words.claims import play_down
from tests.words.claims.trial import all_of

LOWEST, LOW, HIGH = "55566", "12336", "33331"


def lowest_total_wins(trial):
    return trial.after(f"{LOW} ?").hand == "total-9" and trial.ranks("total-0", "total-9", "total-29")


def one_more_is_kept(trial):
    second = "31456 keep 13, 31456 ?"
    longest = trial.after("33333 ?").throw_limit == 5
    return longest and not trial.may("keep 13", second) and trial.may("keep 134", second)


def kept_stay_kept(trial):
    return not trial.may("keep 456", "31456 keep 13, 31456 ?")


def anyone_may_stand(trial):
    return trial.may("stand", HIGH, f"{LOWEST} ?")


def five_sixes_are(hand, best):
    return lambda trial: trial.after("66666 ?").hand == hand and (trial.winner("33333", "66666") == "B") == best


CLAIMS = play_down.shared_claims(LOWEST, LOW, HIGH, f"33336 keep 3333, {HIGH}") | {
    "preset.classic.about": all_of(one_more_is_kept, five_sixes_are("moon", best=True)),
    "card.hands": lowest_total_wins,
    "card.turn": one_more_is_kept,
    "card.kept": kept_stay_kept,
    "card.stand": anyone_may_stand,
    "rule.moon.on.line": five_sixes_are("moon", best=True),
    "rule.moon.off.line": five_sixes_are("total-30", best=False),
    "lesson.count": lowest_total_wins,
    "lesson.moon": five_sixes_are("moon", best=True),
    "lesson.step.keep": one_more_is_kept,
    "lesson.keep": all_of(one_more_is_kept, kept_stay_kept, anyone_may_stand),
    "lesson.keep-anyway": one_more_is_kept,
}

LABELS = play_down.LABELS | {
    *("lesson.step.total", "lesson.five-threes", "lesson.nine", "lesson.keep-low", "lesson.second-throw"),
}
