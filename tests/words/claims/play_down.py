"""The claims of the sentences that games which are played down share."""

LABELS = {"lesson.step.final", "lesson.final", "lesson.first-throw"}


def shared_claims(lowest, low, high, high_at_last):
    """From three hands in one throw that rise, and a whole turn that ends in the highest with its last throw."""

    def winner_is_safe(trial):
        rising = lowest, low, high
        return trial.board(*rising, players="ABC")["final"] and trial.after(*rising, players="ABC").to_move != "C"

    def level_winner(trial):
        return trial.winner(high, high_at_last)

    def rounds_to_lose(count):
        def claim(trial):
            games = [trial.after(*[low, high] * rounds, opener="after-winner") for rounds in (count - 1, count)]
            return [game.loser for game in games] == [None, "A"]

        return claim

    def opens_after_b_wins(name):
        return lambda trial: trial.after(low, high, final="5").to_move == name

    return {
        "card.goal": winner_is_safe,
        "card.round": lambda trial: trial.after(high, players="ABC").to_move == "B",
        "rule.ties.earlier.line": lambda trial: level_winner(trial) == "A",
        "rule.ties.again.line": lambda trial: level_winner(trial) is None,
        "rule.opener.after-winner.line": opens_after_b_wins("A"),
        "rule.opener.hammer.line": opens_after_b_wins("B"),
        "lesson.step.safe": winner_is_safe,
        "lesson.safe": winner_is_safe,
        "lesson.shared": lambda trial: level_winner(trial) is None,
        **{f"rule.final.{best_of}.line": rounds_to_lose(best_of // 2 + 1) for best_of in (1, 3, 5)},
        **{f"lesson.final-{best_of}": rounds_to_lose(best_of // 2 + 1) for best_of in (1, 3, 5)},
    }
