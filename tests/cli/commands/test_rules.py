import pytest

from dicecup.games.catalogue import RULEBOOKS
from dicecup.words import LANGUAGES, say
from tests.support.terminal import dicecup

CARDS = [(game, preset) for game, book in RULEBOOKS.items() for preset in book.presets]


def card(*arguments):
    status, out, err = dicecup("rules", *arguments)
    assert (status, err) == (0, "")
    return " ".join(out.split())


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("game", "preset"), CARDS)
def test_the_card_has_every_rule_in_force(game, preset, language):
    shown = card(game, preset, "--lang", language)
    assert say(f"card.{game}.goal", language) in shown
    for rule, value in RULEBOOKS[game].resolve(preset).house:
        key = f"rule.{game}.{rule}.line" if rule == "tokens" else f"rule.{game}.{rule}.{value}.line"
        assert f"{rule} = {value} {say(key, language, count=value)}" in shown


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", RULEBOOKS)
def test_every_value_of_a_house_rule_has_a_label_and_a_line_of_its_own(game, language):
    for rule in RULEBOOKS[game].house_rules:
        assert say(f"rule.{game}.{rule.name}.name", language)
        for part in ("label", "line") if rule.name != "tokens" else ():
            texts = {say(f"rule.{game}.{rule.name}.{value}.{part}", language) for value in rule.values}
            assert len(texts) == len(rule.values)


def test_a_changed_rule_is_marked_in_words():
    shown = card("Schocken", "Stammtisch", "--house", "Tokens = 9,sixes=off", "--house", "keep=any")
    assert shown.startswith("Schock (Stammtisch, tokens = 9, sixes = off)")
    assert shown.count("differs from Stammtisch") == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["yacht"], "bar-dice, schock"),
        (["schock", "tavern"], "classic, stammtisch, jule"),
        (["schock", "--house", "flop=on"], "tokens, halves, aus"),
        (["schock", "--house", "cover=on"], "off, last, third"),
        (["schock", "--house", "jule"], "RULE=VALUE"),
        (["schock", "--house", "jule=on,jule=off"], "given twice"),
    ],
)
def test_what_is_unknown_is_refused_with_what_is_valid(arguments, message):
    status, out, err = dicecup("rules", *arguments)
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_presets_blurb_goes_once_a_rule_departs_from_it(language):
    blurb = say("preset.schock.stammtisch.about", language)
    assert blurb in card("schock", "stammtisch", "--lang", language)
    assert blurb not in card("schock", "stammtisch", "--house", "halves=1", "--lang", language)


def test_the_game_is_described_as_the_house_rules_have_it():
    shown = card("schock", "jule", "--house", "bock-over-schock-2=on")
    assert "and Jule (4-2-1) the next. Then come Schock 6 to Schock 3 (1-1-x), a Bock (three alike), Schock 2," in shown
    assert "End up with all of them and you lose a half" in shown
    assert "End up with all of them and you lose." not in shown
    assert "as the leading hand took. That is for the final only" in card("bar-dice", "tavern")
