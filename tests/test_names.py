import unicodedata

import pytest

from dicecup.errors import DicecupError
from dicecup.games.game import new_game
from dicecup.names import clean_name, loose_key
from tests.support.records import refused

FAMILY = "👨\u200d👩\u200d👧\u200d👦"


@pytest.mark.parametrize("name", ["Jürgen 🍺", "Zoe\u0308", "<b>Joe</b>", "שרה", "=1+1", "Mary  Ann", FAMILY])
def test_a_name_is_kept_as_typed_but_for_the_space_round_it(name):
    assert clean_name(f"  {name} ") == name


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("Joe", "JOE"),
        ("Zoë", "Zoe\u0308"),
        ("Strauß", "STRAUSS"),
        ("Joe", "Ｊｏｅ"),
        ("Joe", "Jo\u200be"),
        ("Mary Ann", "Mary\u00a0 Ann"),
    ],
)
def test_names_must_differ_in_more_than_case_form_and_spacing(name, other):
    with refused("name-taken", name=other):
        new_game("schock", [name, other])


def test_an_accent_or_an_emoji_makes_another_name():
    assert len(new_game("schock", ["Jurgen", "Jürgen", "Jürgen 🍺"]).players) == 3


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "\u3164", "\u2800"])
def test_a_name_that_shows_nothing_is_empty(name):
    with refused("name-empty"):
        clean_name(name)


@pytest.mark.parametrize("name", ["a\nb", "a\0", "\x1b[31mJoe", "a\u2028b", "\ud800", "a\u202eb", "a\x9bb"])
def test_a_name_holds_no_control_code(name):
    with refused("name-unprintable"):
        clean_name(name)


@pytest.mark.parametrize("character", ["a", "e\u0308", "🍺", "👍🏽", "🇩🇪", FAMILY])
def test_a_name_has_at_most_24_characters_as_a_reader_counts_them(character):
    assert clean_name(character * 24) == character * 24
    with refused("name-too-long", longest=24):
        clean_name(character * 25)


def test_accents_cannot_be_piled_up_without_end():
    with refused("name-too-long"):
        clean_name("a" + "\u0308" * 1000)


def test_who_is_first_is_found_whatever_the_case():
    assert new_game("schock", ["Anna", "Zoë"], first="ZOE\u0308").to_move == "Zoë"
    with refused("unknown-player", valid=["Anna", "Zoë"]):
        new_game("schock", ["Anna", "Zoë"], first="Ben")


def test_a_long_run_of_accents_is_never_normalised_whole(monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text))
    accents = "a" + "\u0301\u0316" * 4000
    with pytest.raises(DicecupError, match="name-too-long"):
        clean_name(accents)
    assert lengths == []
    assert new_game("schock", [accents, "B"]).players[0] == accents
    assert max(lengths) <= 512


def test_a_stored_game_may_seat_names_that_new_tables_take_for_one():
    assert loose_key("O'Neil") == loose_key("O’Neil")
    assert new_game("schock", ["O'Neil", "O’Neil"], first="O’Neil").to_move == "O’Neil"
