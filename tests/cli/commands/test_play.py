"""Whole games through `dicecup play`, in a pipe and at a real terminal."""

import signal
import sys

import pytest

from dicecup.games.catalogue import RULEBOOKS
from dicecup.record import read_record
from dicecup.words import LANGUAGES, say
from tests.support.records import EXAMPLES
from tests.support.terminal import at_a_terminal, dicecup

TABLES = [(game, preset) for game, book in RULEBOOKS.items() for preset in book.presets]
# Enter makes a forced move, and whichever of the others is not legal is refused.
ANY_GAME = ["", "stand", "roll"] * 1000
SCHOCK = ["play", "schock", "Anna", "Ben", "--first", "Anna"]


def saved(path):
    return read_record(path.read_bytes()).game


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("game", "preset"), TABLES)
def test_people_and_a_bot_play_to_a_loser(game, preset, language, tmp_path):
    options = ["--bot", "regular", "--rules", preset, "--seed", 1, "--save", tmp_path / "game", "--lang", language]
    status, out, err = dicecup("play", game, "[red]Anna", "Zoë", *options, typed=ANY_GAME)
    played = saved(tmp_path / "game")
    assert (status, err, played.players) == (0, "", ("[red]Anna", "Zoë", "Regular Bot"))
    assert say("terminal.buys-for", language, player=played.loser, count=3) in out
    assert "[red]Anna> " in out
    assert "\x1b" not in out


def test_a_seed_gives_the_same_game_and_another_seed_another():
    first, again, other = (
        dicecup(*SCHOCK, "--house", "tokens=2", "--seed", seed, typed=ANY_GAME) for seed in (1, 1, 2)
    )
    assert first == again != other


def test_a_mistyped_move_gets_the_legal_ones_and_another_try():
    out = dicecup(*SCHOCK, "--real", typed=b"135\nkepe 1\n\xff\x1b[2J\nkeep 3\nstand\n").out
    assert '"kepe 1" is not a move' in out
    assert "Only ones may be kept." in out
    assert out.count("stand · roll · keep 1") == 4
    assert "Anna: 531 in one" in out
    assert "\x1b" not in out


def test_the_dice_are_drawn_with_the_kept_ones_set_aside():
    assert (
        "  ╔═══════╗   ╭───────╮ ╭───────╮\n"
        "  ║       ║   │     ● │ │ ●   ● │\n"
        "  ║   ●   ║   │       │ │ ●   ● │\n"
        "  ║       ║   │ ●     │ │ ●   ● │\n"
        "  ╚═══════╝   ╰───────╯ ╰───────╯\n"
    ) in dicecup(*SCHOCK, "--real", typed=["135", "keep 1, 62"]).out


def test_the_dice_are_drawn_in_ascii_or_written_where_they_must_be():
    moves = ["135", "keep 1, 62"]
    assert "\\u" not in dicecup(*SCHOCK, "--real", typed=[*moves, "rules"], encoding="ascii").out
    assert "[1] 26" in dicecup(*SCHOCK, "--real", typed=moves, COLUMNS="30").out


def test_a_game_with_real_dice_goes_in_by_its_calls(tmp_path):
    example = EXAMPLES / "bar-dice-called.txt"
    calls = [line.partition(":")[2] for line in example.read_text().splitlines() if line[3:4] == ":"]
    arguments = ["play", "bar-dice", "Joe", "Kim", "Jim", "Jen", "--first", "Joe", "--real"]
    assert "Joe loses" in dicecup(*arguments, "--save", tmp_path / "game", typed=calls).out
    assert saved(tmp_path / "game") == saved(example)


def test_real_dice_are_asked_for_until_they_fit():
    out = dicecup(*SCHOCK, "--real", "--save", "-", typed=["roll", "13", "137", "1,3,5", "keep 1", "14", "s"]).out
    assert "There are 3 dice, not 2." in out
    assert out.endswith("Anna: 135 keep 1, 114\n")


def test_undo_goes_back_through_the_ending_and_stops_at_the_start():
    typed = ["653 in 1", "221", "undo", "116", "u", "u", "u", "642 in 2"]
    out = dicecup(*SCHOCK, "--house", "tokens=1", "--real", "--save", "-", typed=typed).out
    assert out.index("Ben loses and buys") < out.index("Anna loses and buys") < out.index("nothing to undo")
    assert out.endswith("first = Anna\n\nAnna: 642 in 2\n")


def test_undo_takes_back_only_a_move_that_waits_for_its_dice():
    assert dicecup(*SCHOCK, "--real", "--save", "-", typed=["135", "keep 1", "undo"]).out.endswith("Anna: 135 ?\n")


def test_with_real_dice_somebody_throws_for_a_bot_and_undo_passes_its_own_moves():
    arguments = ["play", "schock", "Easy Bot", "Ben", "--first", "easy bot", "--real", "--save", "-"]
    out = dicecup(*arguments, typed=["what", "116", "undo", "115"]).out
    assert '"what" is not dice' in out
    assert out.endswith("\n\nEasy Bot: 115\n")


def test_virtual_dice_are_never_typed_called_or_undone():
    out = dicecup(*SCHOCK, "--seed", 1, "--save", "-", typed=["roll 111", "schock aus in 1", "roll", "undo"]).out
    assert out.count("dicecup throws the dice") == 2
    assert "cannot be taken back" in out
    assert out.endswith(" ?\n")


def test_help_and_the_rule_card_cost_no_move_and_quit_leaves():
    status, out, _ = dicecup(*SCHOCK, typed=["help", "rules", "quit", "roll"])
    assert "throw all the dice" in out
    assert "keep = ones" in out
    assert (status, "so far" in out, "Left without saving" in out) == (0, False, True)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", RULEBOOKS)
def test_help_shows_a_call_of_the_game_that_is_played(name, language):
    table = ("play", name, "Joe", "Kim", "--first", "Joe", "--real", "--lang", language)
    helped = dicecup(*table, typed=["help"]).out.splitlines()
    (call,) = (line.strip().split("   ")[0] for line in helped if say("terminal.help.call", language) in line)
    assert dicecup(*table, "--save", "-", typed=[call]).out.endswith(f"Joe: {call}\n")


@pytest.mark.parametrize("real", [[], ["--real"]])
def test_help_speaks_of_cups_only_where_throws_are_covered(real):
    helped = [dicecup(*SCHOCK, *real, "--house", f"cover={cover}", typed=["help"]).out for cover in ("off", "last")]
    assert [("covered, c" in out, "lift" in out) for out in helped] == [(False, False), (True, True)]


@pytest.mark.parametrize(("language", "covered"), [("en", "cover"), ("de", "dunkel")])
def test_whoever_may_cover_is_told_how_and_then_does(language, covered):
    table = (*SCHOCK, "--real", "--house", "cover=free", "--lang", language, "--save", "-")
    played = dicecup(*table, typed=["642 in 2", "135", f"keep 1 {covered}"])
    told = played.out + played.err
    assert "stand · roll · keep 1\n" in told
    assert say("terminal.or-cover", language, example="keep 1 covered") in told
    assert played.out.endswith("Ben: 135 keep 1, covered\n")


def test_bots_of_one_level_are_numbered_and_need_nobody():
    out = dicecup("play", "bar-dice", "--bot", "easy", "--bot", "Easy", "--bot", "best", "--seed", 2).out
    assert out.startswith("Bar Dice (Classic): Easy Bot, Easy Bot 2, Best Bot\n")
    assert "loses and buys the round for 3." in out


def test_the_coach_gives_each_players_chance_and_each_moves():
    out = dicecup("play", "bar-dice", "Joe", "Kim", "--first", "Joe", "--real", "--coach", typed=["16666"]).out
    assert "Chance of buying (exact): Joe 45.5%, Kim 54.5%" in out.replace(" %", "%")
    moves = [line.split() for line in out.splitlines() if line.startswith("    ") and "%" in line]
    assert (len(moves), moves[0][0], moves[0][-1]) == (6, "stand", "best")
    assert "Best is “stand”. Standing leaves the others one throw. The chance of winning" in " ".join(out.split())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Name a game"),
        (["schock", "Anna"], "2 to 32 players"),
        (["schock", "Anna", "anna"], "already at the table"),
        (["schock", "Anna", "B" * 25], "at most 24"),
        (["schock", "Anna", "--bot", "hard"], "easy, regular, best"),
        (["schock", "Anna", "Ben", "--first", "Cem"], "Cem is not playing"),
        (["schock", "Anna", "Ben", "--pace", "nan"], "from 0 to 60"),
        (["schock", "--resume", "game.txt"], "give none of those"),
    ],
)
def test_a_table_that_cannot_be_set_up_is_refused(arguments, message):
    status, out, err = dicecup("play", *arguments)
    assert (status, out) == (2, "")
    assert message in err


needs_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@needs_terminal
@pytest.mark.parametrize("leave", ["ctrl-c", "ctrl-d"])
def test_at_a_terminal_leaving_is_clean_and_the_game_is_saved(leave, tmp_path):
    with at_a_terminal(*SCHOCK, "--seed", 1, "--pace", 0.01, "--save", tmp_path / "game") as terminal:
        terminal.wait_for("Anna> ")
        terminal.type("\n")
        terminal.wait_for("Anna> ")
        if leave == "ctrl-c":
            terminal.process.send_signal(signal.SIGINT)
        # A signal that comes just before readline waits is noticed only with the next key.
        terminal.type("\n" if leave == "ctrl-c" else "\x04")
        terminal.wait_for("Saved in")
        assert terminal.process.wait() == 0
    assert "\x1b[36m" in terminal.shown
    assert "Traceback" not in terminal.shown
    assert saved(tmp_path / "game").turn.throws == 1


@needs_terminal
def test_at_a_terminal_no_color_is_honoured_and_a_killed_game_is_not_lost(tmp_path):
    with at_a_terminal(*SCHOCK, "--save", tmp_path / "game", NO_COLOR="1") as terminal:
        terminal.wait_for("Anna> ")
        terminal.type("roll\n")
        terminal.wait_for("so far")
    assert "\x1b" not in terminal.shown
    assert saved(tmp_path / "game").turn.throws == 1
