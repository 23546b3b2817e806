"""What a record means, and what is refused, with its line."""

import pytest

from dicecup.errors import DicecupError
from dicecup.record import Proof, read_record, read_records, verdict
from dicecup.words import LANGUAGES, explain
from tests.support.records import EXAMPLES, bar_dice, refused, schock

BAR = "game = bar-dice\nplayers = Joe, Kim\nfirst = Joe\n"
SCHOCK = "game = schock\nplayers = Anna, Ben\nfirst = Anna\n"
BEN_LOSES = SCHOCK + "tokens = 1\nAnna: 653\nBen: 221\n"
DIGEST = "ab" * 32


def example(name):
    return verdict(read_record((EXAMPLES / f"{name}.txt").read_bytes()).game)


def test_the_example_of_a_round_gives_what_its_comments_say():
    hands = [("Joe", "43", 3), ("Kim", "43", 2), ("Jim", "35", 2), ("Jen", "46", 2)]
    turns = [{"player": player, "hand": hand, "throws": throws} for player, hand, throws in hands]
    assert example("bar-dice-round") == {
        "game": "bar-dice",
        "over": False,
        "loser": None,
        "to_move": "Joe",
        "rounds": [{"turns": turns, "winner": "Jen"}],
    }


def test_the_called_example_gives_what_its_comments_say():
    result = example("bar-dice-called")
    assert [each["winner"] for each in result["rounds"]] == ["Jen", "Kim", "Jim", "Joe", "Jim"]
    assert (result["over"], result["loser"], result["to_move"]) == (True, "Joe", None)


def test_the_schock_example_gives_what_its_comments_say():
    result = example("schock-game")
    assert [(each["winner"], each["loser"], each["paid"]) for each in result["rounds"]] == [
        ("Anna", "Cem", 3),
        ("Cem", "Ben", 6),
        ("Ben", "Cem", 4),
        ("Ben", "Cem", 2),
        ("Ben", "Cem", 4),
    ]
    assert result["rounds"][2]["tokens"] == {"Anna": 0, "Ben": 6, "Cem": 7}
    assert result["loser"] == "Cem"


def test_the_record_on_the_manuals_page_is_one_finished_round():
    page = (EXAMPLES.parents[2] / "docs" / "records.md").read_text("utf-8")
    assert [each["loser"] for each in verdict(read_record(page.split("```")[1]).game)["rounds"]] == ["Anna"]


def test_without_keep_the_dice_kept_before_stay():
    assert schock("Anna: 135 keep 1, 146, 114") == schock("Anna: 135 keep 1, 146 keep 1, 114")


def test_a_throw_may_list_only_the_dice_just_thrown():
    assert bar_dice("Joe: 11345 keep 11, 336 keep 1133, 3") == bar_dice("Joe: 11345 keep 11, 11336 keep 1133, 11333")


def test_a_question_mark_leaves_the_last_turn_open():
    game = bar_dice("Joe: 22234, 11345 ?")
    assert (game.to_move, game.dice, game.turn.throws) == ("Joe", (1, 1, 3, 4, 5), 2)


def test_header_lines_come_in_any_order():
    text = "game = schock\nfirst = Ben\ntokens = 9\nrules = jule\nplayers = Anna, Ben"
    assert read_record(text).game == schock(players="Anna, Ben", first="Ben", rules="jule", tokens=9)


def test_the_next_game_inherits_nothing_and_any_game_may_be_unfinished():
    text = (
        SCHOCK + "rules = jule\nAnna: 246 ?\n" + SCHOCK + "Anna: 246 ?\nabandoned\n" + "game = schock\nplayers = A, B"
    )
    first, second, third = read_records(text)
    assert [(each.line, each.abandoned) for each in (first, second, third)] == [(1, False), (6, True), (11, False)]
    assert (second.game.rules.preset, third.game.first) == ("classic", None)


def test_each_step_knows_its_line():
    record = read_record(SCHOCK + "\nAnna: 246, 246\n# a comment\nBen: 642 in 1\n")
    assert [step.move for step in record.game.steps] == ["roll", "roll", "stand", "call 642 in 1"]
    assert record.step_lines == (5, 5, 5, 7)


def test_the_proof_of_fair_dice_is_carried_in_lower_case():
    text = f"{SCHOCK}seed = {DIGEST.upper()}\ncommitment = {DIGEST}  # shown before\nrandomness = 0A,f00"
    assert read_record(text).proof == Proof(DIGEST, ("0a", "f00"), DIGEST)
    assert read_record(SCHOCK).proof is None


def test_one_record_is_one_game():
    with refused("record-second-game", line=4):
        read_record(SCHOCK + SCHOCK)


@pytest.mark.parametrize(
    ("text", "line", "code"),
    [
        ("", 1, "record-no-game"),
        ("\n\nJoe: 11234", 3, "record-no-game"),
        ("players = Joe, Kim\ngame = bar-dice", 1, "record-before-game"),
        ("Joe: 11234\n" + BAR, 1, "record-before-game"),
        ("# c\ngame = yacht", 2, "unknown-game"),
        ("game = schock", 1, "record-no-players"),
        ("game = schock\nplayers: Anna, Ben", 2, "record-no-players"),
        ("game = schock\nplayers = Anna", 2, "player-count"),
        ("game = schock\nplayers = Anna, ANNA", 2, "name-taken"),
        ("game = schock\nplayers = Anna, , Ben", 2, "name-empty"),
        ('game = schock\nplayers = Anna, "a\\nb"', 2, "name-unprintable"),
        ('game = schock\nplayers = Anna, "\\ud800"', 2, "name-unprintable"),
        ('game = schock\nplayers = "Anna, Ben', 2, "record-bad-quotes"),
        ('game = schock\nplayers = "Anna" "Ben", Cem', 2, "record-bad-quotes"),
        ('game = schock\nplayers = "A\\q", Ben', 2, "record-bad-quotes"),
        ("game = schock\nplayers = Anna, Ben: 246", 2, "record-name-needs-quotes"),
        ("game = schock\nplayers = Anna, Ben rules = jule", 2, "record-name-needs-quotes"),
        ("game = schock\nfirst = Cem\nplayers = Anna, Ben", 2, "unknown-player"),
        ("game = schock\nplayers = Anna, Ben\nfirst = Anna, Ben", 3, "record-one-first"),
        (SCHOCK + "colour = red", 4, "record-unknown-key"),
        (SCHOCK + "flop = on", 4, "record-unknown-key"),
        (SCHOCK + "First = Anna", 4, "record-repeated-key"),
        (SCHOCK + "rules = tavern", 4, "unknown-preset"),
        (SCHOCK + "tokens = 31", 4, "unknown-value"),
        (SCHOCK + "Anna: 246\ntokens = 9", 5, "record-late-key"),
        (SCHOCK + "commitment = abc", 4, "record-bad-digest"),
        (SCHOCK + f"commitment = {DIGEST}\nrandomness = ab, c", 5, "record-bad-randomness"),
        (SCHOCK + f"seed = {DIGEST}", 4, "record-no-commitment"),
        (SCHOCK + "Anna 246", 4, "record-unreadable-line"),
        (SCHOCK + "Anna:", 4, "record-empty-turn"),
        (SCHOCK + "Anna: 246 and so on", 4, "record-unreadable-turn"),
        (SCHOCK + "Anna: Schock 4", 4, "record-call-needs-throws"),
        (SCHOCK + "Anna: 246,, 135", 4, "record-unreadable-turn"),
        (SCHOCK + "Anna: 642 in 2 ?", 4, "record-unreadable-turn"),
        (SCHOCK + "Cem: 246", 4, "unknown-player"),
        (SCHOCK + "Ben: 246", 4, "record-out-of-turn"),
        (SCHOCK + "Anna: 247", 4, "bad-face"),
        (BAR + "Joe: 112345", 4, "dice-count"),
        (BAR + "Joe: 11234 keep 11, 12345", 4, "kept-die-missing"),
        (BAR + "Joe: 11234 keep 11, 11234, 12345", 4, "kept-die-missing"),
        (BAR + "Joe: 11234 keep 16, 11266", 4, "keep-not-on-table"),
        (BAR + "Joe: 11234 keep 11, 11234 keep none, 12345", 4, "kept-stay-kept"),
        (BAR + "Joe: 11234 keep 11", 4, "record-keep-without-throw"),
        (BAR + "Joe: 11234 keep 11 ?", 4, "record-keep-without-throw"),
        (BAR + "Joe: 23456, 23456, 23456, 12345", 4, "over-the-limit"),
        (BAR + "Joe: 23456, 23456, 23456 ?", 4, "record-not-open"),
        (BAR + "Joe: 23456 ?\nJoe: 12345", 5, "record-after-open-turn"),
        (BAR + "Joe: nothing in 2", 4, "record-nothing-takes-the-limit"),
        ("game = schock\nplayers = Anna, Ben\nAnna: 246", 3, "record-roll-off-once"),
        ("game = schock\nplayers = Anna, Ben\nAnna: 2, 4", 3, "record-roll-off-once"),
        ("game = schock\nplayers = Anna, Ben\nAnna: 642 in 1", 3, "record-roll-off-once"),
        ("game = schock\nplayers = Anna, Ben\nAnna: 2 ?", 3, "record-not-open"),
        ("game = schock\nplayers = Anna, Ben\nBen: 2", 3, "record-roll-off-order"),
        ("game = schock\nplayers = Anna, Ben\nloading = stack\nAnna: 2", 4, "record-no-roll-off"),
        (SCHOCK + "cover = choice\nAnna: covered, 246", 5, "record-throw-after-covered"),
        (SCHOCK + "cover = choice\nAnna: covered\nBen: lifts 246", 6, "nothing-to-lift"),
        (SCHOCK + "cover = choice\nAnna: covered\nBen: covered\nBen: lifts 246", 7, "lift-first"),
        (SCHOCK + "cover = choice\nAnna: covered\nBen: covered\nAnna: 246", 7, "lift-first"),
        (SCHOCK + "cover = choice\nAnna: 135 keep 1, covered\nBen: 246\nAnna: lifts 246", 7, "kept-die-missing"),
        (BEN_LOSES + "Ben: 246", 7, "game-over"),
        (BEN_LOSES + "abandoned", 7, "game-over"),
        (SCHOCK + "abandoned\nAnna: 246", 5, "record-after-abandoned"),
        (BEN_LOSES + "\n" + SCHOCK + "Ben: 246", 11, "record-out-of-turn"),
        # A mistyped last turn must not pass for the title of the next game.
        (SCHOCK + "Anna 246\n" + SCHOCK, 4, "record-unreadable-line"),
        (SCHOCK + "Ana: 246\n" + SCHOCK, 4, "unknown-player"),
        (SCHOCK + "Ana: 247\n" + SCHOCK, 4, "unknown-player"),
        (SCHOCK + "Anna: 24x\n" + SCHOCK, 4, "record-unreadable-turn"),
        (SCHOCK + "246, 135\n" + SCHOCK, 4, "record-unreadable-line"),
    ],
)
def test_an_illegal_record_is_refused_with_its_line_and_cause(text, line, code):
    with pytest.raises(DicecupError) as refusal:
        list(read_records(text))
    assert (refusal.value.code, refusal.value.facts["line"]) == (code, line)
    assert explain(refusal.value).startswith(f"line {line}: ")
    assert len({explain(refusal.value, language) for language in LANGUAGES}) == len(LANGUAGES)
