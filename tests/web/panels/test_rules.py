"""How to play, and the rule card."""

import pytest
from playwright.sync_api import expect

from dicecup.cli.terminal.card import card_paragraphs
from dicecup.games.catalogue import RULEBOOKS, resolve_rules
from dicecup.words import say
from tests.support.browser import assert_accessible
from tests.support.client import TableClient
from tests.web.panels.opening import close, open_lesson, open_rule_card, phone_on_plain_http, pictured
from tests.web.tables import button, phone_of, sheet

# About a minute's reading, captions included.
MOST_WORDS = 230


@pytest.mark.slow
def test_the_lesson_is_short_pictured_and_follows_a_change_of_rules(server, phones):
    table = TableClient(server, "Joe", "Kim")
    page = phone_of(phones, table, "Joe")
    lesson = open_lesson(page)
    assert len(lesson.inner_text().split()) < MOST_WORDS
    assert pictured(lesson)[:2] == ["55113", "66642"]
    expect(lesson).to_contain_text("no 1, no hand")
    expect(lesson).not_to_contain_text("At this table")
    expect(lesson).to_contain_text("The loser buys the round.")

    table.do("set", settings={"house": {"ace": "optional", "flop": "on", "final": 5}, "stake": "<i>coffee</i>"})
    expect(lesson).not_to_contain_text("no 1, no hand")
    expect(lesson).to_contain_text("At this table: While more than two players are in, everyone has one throw only.")
    expect(lesson.locator(".lesson-pile img")).to_have_count(3)
    expect(lesson).to_contain_text("The loser owes: <i>coffee</i>")
    button(lesson, "Got it").click()
    expect(lesson).to_have_count(0)


def test_the_german_card_marks_departures_and_orders_the_hands(server, phones):
    table = TableClient(server, "Anna", game="schock", rules="jule", house={"bock-over-schock-2": "on"})
    page = phone_on_plain_http(phones, table, "Anna", locale="de-DE")
    lesson = open_lesson(page)
    expect(lesson.locator(".lesson-pile img")).to_have_count(15)
    expect(lesson).to_contain_text("Sechsen drehen")
    button(lesson, "Regelkarte").click()

    card = page.get_by_role("dialog", name="Regelkarte")
    schocks = [f"Schock {face}" for face in (6, 5, 4, 3)]
    hands = ["Schock aus", "Jule", *schocks, "General", "Schock 2", "Straße", "Hausnummer"]
    expect(card.locator(".ladder .display")).to_have_text(hands)
    expect(card.locator(".ladder-price")).to_have_text(list("765433221"))
    assert pictured(card) == ["111", "421", "116", "115", "114", "113", "666", "112", "456", "642"]
    expect(card.locator("dt")).to_have_count(len(RULEBOOKS["schock"].house_rules))
    marked = card.locator(".card-rule", has_text="anders als Jule")
    expect(marked.locator("dt")).to_have_text(["Schock 2: Unter dem General"])
    assert_accessible(page)


@pytest.mark.slow
def test_a_panel_that_cannot_load_says_so_and_tries_again(server, phones):
    page = phone_of(phones, TableClient(server, "Joe"), "Joe")
    page.route("**/hands?*", lambda route: route.abort(), times=1)
    button(page, "How to play").evaluate("(help) => { help.click(); help.click(); }")
    expect(sheet(page).get_by_role("alert")).to_contain_text("cannot be reached")
    button(page, "Try again").press("Enter")
    expect(page.locator(".lesson")).to_be_visible()
    expect(page.locator("dialog")).to_have_count(1)
    expect(page.locator(".dialog-body")).to_be_focused()


@pytest.mark.slow
@pytest.mark.parametrize("game", RULEBOOKS)
def test_every_house_rule_changes_the_lesson_and_the_card(server, phones, game):
    page = phone_of(phones, TableClient(server, "Joe", game=game), "Joe")
    assert len(open_lesson(page).inner_text().split()) < MOST_WORDS
    close(page)
    expect(open_rule_card(page).locator(".card-mark")).to_have_count(0)
    close(page)

    def shown(panel, part, house):
        rules = {"game": game, "preset": "classic", "house": dict(resolve_rules(game, house=house).house)}
        page.evaluate(
            "async ([panel, rules]) => (await import(`/static/panels/${panel}.js`)).open(rules)", [panel, rules]
        )
        found = page.locator(part).all_inner_texts()
        close(page)
        return found

    lessons = {tuple(shown("how-to-play", ".lesson", {}))}
    departures = [
        {rule.name: value}
        for rule in RULEBOOKS[game].house_rules
        for value in {*rule.values[:2], rule.values[-1]} - {rule.default}
    ]
    for house in departures:
        lessons.add(tuple(shown("how-to-play", ".lesson", house)))
        assert len(shown("rule-card", ".card-mark", house)) == 1
    assert len(lessons) == 1 + len(departures)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "preset", "house"),
    [("bar-dice", "tavern", {"five-aces": "top"}), ("schock", "jule", {"bock": "built", "street": "built"})],
)
def test_the_page_describes_the_game_as_the_terminal_does(server, phones, game, preset, house):
    page = phone_of(phones, TableClient(server, "Joe", game=game, rules=preset, house=house), "Joe")
    paragraphs = [" ".join(map(say, keys)) for keys in card_paragraphs(resolve_rules(game, preset, house))]
    expect(open_rule_card(page).locator('[data-key="The game"] p')).to_have_text(
        [*paragraphs, "The loser buys the round."]
    )


@pytest.mark.slow
def test_taverns_lesson_has_one_throw_until_it_comes_to_the_final(server, phones):
    page = phone_of(phones, TableClient(server, "Joe", rules="tavern"), "Joe")
    before, _, final = open_lesson(page).text_content().partition("The last two")
    assert "everyone has one throw only" in before
    assert [words for words in ("three throws", "in two", "all day") if words in before] == []
    assert "Only the final has up to three throws." in final


@pytest.mark.slow
def test_single_dice_have_a_rung_where_a_locked_face_can_stand_alone(server, phones):
    page = phone_of(phones, TableClient(server, "Joe", house={"ace": "optional", "point-lock": "on"}), "Joe")
    expect(open_rule_card(page).locator(".ladder li").last).to_contain_text("A single die16 to 12")


@pytest.mark.slow
def test_a_game_keeps_its_own_guides_and_the_next_games_are_a_tap_away(server, phones):
    table = TableClient(server, "Joe", "Kim", dice="real", house={"final": 1})
    table.start(first="Joe")
    table.call("56 in 1", "nothing")
    table.do("set", settings={"game": "schock", "stake": "a pizza"})
    page = phone_of(phones, table, "Joe")
    lesson = open_lesson(page)
    expect(lesson.locator(".lesson-game")).to_have_text("Bar Dice · Classic, with one change")
    expect(lesson).to_contain_text("The loser buys the round.")
    lesson.get_by_label("Next game").check()
    expect(lesson).to_contain_text("The loser owes: a pizza")
    button(lesson, "Rule card").click()
    expect(page.locator(".card-head .display")).to_have_text("Schock · Classic")
    close(page)
    close(page)

    table.do("undo")
    expect(open_rule_card(page).locator(".card-head .display")).to_have_text("Bar Dice · Classic")
