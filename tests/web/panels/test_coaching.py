import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.client import TableClient
from tests.web.panels.opening import open_openings, open_review, pictured, throw
from tests.web.tables import phone_of


@pytest.mark.slow
def test_the_coach_says_why_and_the_card_agrees(server, phones):
    table = TableClient(server, *"ABCDEFGH", game="schock", rules="stammtisch", dice="real", coach=True)
    table.start(first="A")
    throw(table, "roll: 456")
    page = phone_of(phones, table, "B", (390, 844))
    reason = "Throwing on leaves the others more throws. The chance that someone else now gets every token is 13.3%"
    expect(page.locator(".coach-why")).to_contain_text(f"{reason}, against 3.2% with “Stand”.", timeout=200_000)
    street = open_openings(page).locator(".opening").filter(has_text="6-5-4")
    expect(street.locator("p").last).to_have_text("Keep8 players")
    assert pictured(street.locator("p").last) == ["56"]
    assert_accessible(page)


@pytest.mark.slow
def test_the_review_names_the_habit_of_the_night(server, phones):
    table = TableClient(server, "Joe", "Kim", dice="real", house={"final": 1})
    for _ in range(2):
        table.start(first="Joe")
        throw(table, "roll: 11166", "keep 1: 12345", "keep 1: 12345", "roll: 11666", "stand")
    review = open_review(phone_of(phones, table, "Joe"))
    expect(review.locator(".review-habit")).to_contain_text("Joe: Throwing on as the opener", timeout=200_000)
    expect(review).to_contain_text("The costliest habit over 2 games")
    review.get_by_role("radio", name="Kim").first.check()
    expect(review.locator(".review-habit")).to_have_text("Kim: No mistake was made twice.")
