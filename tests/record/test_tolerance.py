"""A record reads the same however it was typed and saved."""

import codecs
import unicodedata

import pytest

from dicecup.errors import DicecupError
from dicecup.record import read_record, read_records
from tests.support.records import bar_dice, refused, schock

CLEAN = """\
# Jürgen’s evening
game = schock
players = Jürgen, "Zoë, Jr."
rules = stammtisch
first = Jürgen

Jürgen: 246, 135 keep 1, covered
"Zoë, Jr.": schock-4 in 2
Jürgen: lifts 126
"""
GAME = read_record(CLEAN).game

SAVED = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-le"),
    "UTF-16 big-endian without a mark": CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "no final line end": CLEAN.rstrip().encode(),
    "capitals": CLEAN.replace("Jürgen:", "JÜRGEN:").replace("game = schock", "GAME = Schock").replace("keep", "Keep"),
    "decomposed accents": CLEAN.replace("Jürgen:", unicodedata.normalize("NFD", "Jürgen:")),
    "curly quotes": CLEAN.replace('"Zoë, Jr."', "“Zoë, Jr.”"),
    "German quotes": CLEAN.replace('"Zoë, Jr."', "„Zoë, Jr.“"),
    "JSON escapes": CLEAN.replace("Zoë", "Zo\\u00eb"),
    "no spaces": CLEAN.replace(" = ", "=").replace(": ", ":").replace("6, 135 keep 1, ", "6,135keep1,"),
    "tabs and spaces": CLEAN.replace("\n", " \t\n\n\t ").replace(":", " :\t"),
    "no-break spaces": CLEAN.replace(" = ", "\u00a0=\u00a0").replace(" keep ", "\u00a0keep\u00a0"),
    "comments after everything": CLEAN.replace("\n", ' # "so": a = b, c\n'),
    "a comma after the last name": CLEAN.replace('Jr."\n', 'Jr.",\n'),
    "a Markdown fence": f"```text\n{CLEAN}```\n",
    "full-width letters": CLEAN.replace("stammtisch", "ｓｔａｍｍｔｉｓｃｈ"),
    "a title": "Stammtisch: 24.12.2026\n======\n" + CLEAN,
    "a title with a name": "Jürgen: the birthday games\n" + CLEAN,
    "a title with an equals sign": "Friday night = dice night\n" + CLEAN,
}


@pytest.mark.parametrize("source", SAVED.values(), ids=SAVED)
def test_the_file_gives_the_same_game(source):
    assert read_record(source).game == GAME


@pytest.mark.parametrize("title", ["", "Game 2\n", "Game 2: the rematch\n", "Jürgen strikes back\n", "Datum: 24.12.\n"])
def test_joined_files_keep_their_titles_and_marks(title):
    joined = (title + CLEAN).encode("utf-8-sig") * 2
    assert [record.game for record in read_records(joined)] == [GAME, GAME]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("1-1-3", "113"),
        ("1 1 3", "113"),
        ("1 – 1 – 3", "113"),
        ("311", "113"),
        ("⚀⚀⚂", "113"),
        ("⚀\ufe0f ⚀\ufe0f ⚂\ufe0f", "113"),
        ("１１３", "113"),
        ("1-1-3 KEEP 1-1, 1 1 5?", "113 keep 11, 115 ?"),
        ("113, keep 11, 115", "113 keep 11, 115"),
        ("Schock 4 in two", "schock-4 in 2"),
        ("schock4 in 2 throws", "schock-4 in 2"),
        ("Schock aus all day", "schock-aus in 3"),
        ("Schock aus im Dritten", "schock-aus in 3"),
        ("Street 4-3-2 in one", "street-234 in 1"),
        ("Straße 234 im Ersten", "street-234 in 1"),
        ("General 4 in 1", "bock-4 in 1"),
        ("2-4-6 in Two", "642 in 2"),
    ],
)
def test_a_schock_turn_as_people_type_it(typed, written):
    assert schock(f"Anna: {typed}") == schock(f"Anna: {written}")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("4-6 in two", "46 in 2"),
        ("43 All-Day", "43 in 3"),
        ("Five Aces in 1", "five-aces in 1"),
        ("NOTHING all day", "nothing"),
    ],
)
def test_a_bar_dice_call_as_people_type_it(typed, written):
    assert bar_dice(f"Joe: {typed}", five_aces="top") == bar_dice(f"Joe: {written}", five_aces="top")


def test_keys_and_values_as_people_type_them():
    text = 'Game = Bar Dice\nplayers = Joe, Kim\nPoint Lock = ON\nopener = after_winner\nrules = "Tavern"\nfirst = kim'
    expected = bar_dice(players="Joe, Kim", first="Kim", rules="tavern", point_lock="on", opener="after-winner")
    assert read_record(text).game == expected


def test_a_curled_apostrophe_is_the_same_name_unless_both_are_playing():
    assert schock("O’Brien: 246", players="O'Brien, Ben").to_move == "Ben"
    with refused("record-out-of-turn"):
        schock("O’Brien: 246", players="O'Brien, O’Brien")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_lines_are_counted_as_an_editor_counts_them(encoding):
    text = "# a\x0cb\u2028c\x85d\r\n\r\n" + CLEAN.replace("126", "127")
    with refused("bad-face", line=11):
        read_record(text.encode(encoding))


def test_a_file_that_is_cut_off_inside_a_character_says_where():
    with refused("record-not-text", line=9):
        read_record(CLEAN.encode("utf-16")[:-5])


def test_a_message_shows_control_codes_and_only_the_start_of_a_long_line():
    with refused("record-unreadable-line", text="\\x1b[2J" + "x" * 36 + "..."):
        read_record(CLEAN + "\x1b[2J" + "x" * 10_000)


@pytest.mark.parametrize("line", ["Jürgen: {}", "rules = {}", "{}"])
def test_a_long_run_of_accents_is_never_normalised_at_once(line, monkeypatch):
    """That would take the square of its length."""
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text))
    with pytest.raises(DicecupError):
        read_record("game = schock\nplayers = Jürgen, Ben\n" + line.format("a" + "\u0301\u0316" * 5000))
    assert max(lengths) <= 512
