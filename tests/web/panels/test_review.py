from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.client import TableClient
from tests.web.panels.opening import cells, open_from_tab, open_review, open_tab, pictured, throw
from tests.web.tables import button, phone_of


def figure(printed):
    return Decimal(printed.removeprefix("= ").replace("−", "-").replace(",", "."))


def test_a_thrown_away_win_is_charted_named_and_billed(server, phones):
    table = TableClient(server, "Joe", "Kim", dice="real", house={"final": 1})
    table.start(first="Joe")
    throw(table, "roll: 11166", "keep 1: 12345", "keep 1: 12345", "roll: 11666", "stand")
    page = phone_of(phones, table, "Kim")
    review = open_review(page)
    expect(review).to_contain_text("Joe lost, mostly through their own mistakes.")
    expect(review.locator(".review-method")).to_have_text("Exact")
    expect(review).not_to_contain_text("estimate")
    expect(review.get_by_role("radio", name="Kim").first).to_be_checked()

    mistake = table.get("/games/1/review")["mistakes"][0]
    costliest = review.locator(".decision").first
    expect(costliest).to_contain_text(f"+{100 * mistake['cost']:.1f}")
    expect(costliest.locator("dd.better")).to_have_text("Stand")
    assert pictured(costliest) == ["11166", "1"]

    button(costliest, "Show on the chart").click()
    slider = review.get_by_role("slider")
    expect(slider).to_be_focused()
    expect(slider).to_have_value("2")
    assert pictured(review.locator(".chart-caption")) == ["12345"]
    slider.press("ArrowLeft")
    expect(review.locator(".chart-player")).to_have_text(["Joe 0%", "Kim 100%"])
    expect(slider).to_have_attribute("aria-valuetext", "Round 1 · Joe throws 1 1 1 6 6. Joe: 0%")
    plot = review.locator(".chart-plot")
    plot.tap(position={"x": plot.bounding_box()["width"] - 2, "y": 60})
    expect(review.locator(".chart-player")).to_have_text(["Joe 100%", "Kim 0%"])

    *parts, result = cells(review.locator(".split-bill"))
    assert result[0] == "Lost"
    assert sum(figure(part[-1]) for part in parts) == figure(result[-1]) == 100
    assert_accessible(page)

    review.get_by_role("radio", name="Joe").first.press("ArrowRight")
    expect(review.locator(".split-bill caption")).to_have_text("Kim")
    expect(review.get_by_role("radio", name="Kim").first).to_be_focused()
    review.get_by_role("radiogroup", name="Whose decisions").get_by_role("radio", name="Kim").check()
    expect(review).to_contain_text("Not one decision cost anything")


@pytest.mark.slow
def test_called_turns_count_as_luck_and_an_abandoned_game_has_no_loser(server, phones):
    table = TableClient(server, "Joe", "Kim", dice="real", house={"final": 1})
    table.start()
    table.do("abandon")
    table.start(first="Joe")
    table.call("43 in 2", "nothing")
    page = phone_of(phones, table, "Joe")
    review = open_review(page)
    expect(review).to_contain_text("2 turns were called, not entered die by die. They count as luck.")
    expect(review).to_contain_text("There were no decisions to judge.")
    for call in ("calls 43 in two", "calls nothing"):
        button(review, "One step on").click()
        expect(review.locator(".chart-caption strong")).to_have_text(call)
    button(review, "Close").click()

    open_tab(page)
    review = open_from_tab(page, "review", 1)
    expect(review).to_contain_text("The game was not played to the end, so the dice made no loser.")
    assert cells(review.locator(".split-bill"))[-1] == ["When the game stopped", "", "= 50"]


@pytest.mark.slow
def test_twenty_players_add_up_as_printed(server, phones):
    names = [f"Gast {number}" for number in range(1, 21)]
    table = TableClient(server, *names, rules="tavern")
    table.start()
    loser = table.play_out()["loser"]
    review = open_review(phone_of(phones, table, "Gast 20", locale="de-DE"))
    expect(review.locator(".chart-player").last).to_be_in_viewport(ratio=0.95)
    rows = cells(review.locator(".splits"))
    for (name, *printed), split in zip(rows, table.get("/games/1/review")["splits"], strict=True):
        *parts, result = map(figure, printed)
        assert sum(parts) == result == (100 if name == loser else 0)
        exact = [100 * split[part] for part in ("seat", "luck", "own", "others")]
        assert [*map(float, parts)] == pytest.approx(exact, abs=0.16)


@pytest.mark.slow
def test_an_estimate_is_labelled_and_turned_sixes_are_named(server, phones):
    names = ["Anna", "Ben", "Joe", "Kim", "Mary", "Olaf"]
    table = TableClient(server, *names, game="schock", rules="stammtisch", dice="real", house={"halves": 1})
    table.start(first="Anna")
    throw(table, "roll: 166", "keep 6: 236", "keep 6 covered")
    table.call("schock-aus in 1", *["654 in 2"] * 4)
    throw(table, "lift: 126")
    review = open_review(phone_of(phones, table, "Anna"))
    expect(review.locator(".review-method")).to_have_text("Estimate")
    assert all(heading.endswith("(estimate)") for heading in review.locator("h3").all_text_contents())
    decision = review.locator(".decision", has_text="after throw 1")
    expect(decision.locator("dd.better")).to_contain_text("Turn sixes, keep")
    assert pictured(decision) == ["166", "6", "11"]
    button(decision, "Show on the chart").click()
    expect(review.locator(".chart-caption strong")).to_have_text("throws")


@pytest.mark.slow
def test_the_chart_says_when_sixes_were_turned(server, phones):
    table = TableClient(server, "Anna", "Ben", game="schock", rules="stammtisch", dice="real", house={"halves": 1})
    table.start(first="Anna")
    throw(table, "roll: 666", "keep 11: 111", "stand")
    table.call("221 in 1")
    review = open_review(phone_of(phones, table, "Anna"))
    review.get_by_label("Throw by throw").fill("2")
    expect(review.locator(".chart-caption strong")).to_have_text("turns sixes and throws")
