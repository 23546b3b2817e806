"""One turn on the felt: keeping dice, the cup, the coach, and what tells a player that it is their turn."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import TableClient
from tests.web.tables import button, from_menu, main_button, open_dialog, phone_of, play_until, seat, turn_of, wait_for

SPIES = """
    window.buzzes = 0; window.notes = 0; window.wakeLocks = 0;
    navigator.vibrate = () => ++buzzes;
    OscillatorNode.prototype.start = () => ++notes;
    OscillatorNode.prototype.stop = () => {};
    navigator.wakeLock.request = async () => (++wakeLocks, {release: () => --wakeLocks});
"""
# Notes each state of the cup, and each call on the felt, as it comes.
WATCH_THE_FELT = """() => {
    window.seen = [];
    const note = (what) => what && !seen.includes(what) && seen.push(what);
    new MutationObserver(() => {
        note(document.querySelector(".cup")?.dataset.state);
        for (const name of ["tumbling", "uncovered", "final", "board", "flying-coaster", "bill"]) {
            note(document.querySelector(`.${name}`) && name);
        }
    }).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""


def die(page, face, kept=False):
    return page.get_by_role("button", name=f"Die: {face}", pressed=kept).first


def with_dice(server, phones, dice, by_hand=(), **settings):
    """Joe's phone after throws of real dice, which lie on the felt just as virtual ones do."""
    table = TableClient(server, "Joe", "Kim", dice="real", **settings)
    table.start("Joe")
    for move, faces in [("roll", dice), *by_hand]:
        table.do(move, dice=faces)
    return table, phone_of(phones, table, "Joe")


def expect_kept(page, *faces):
    expect(page.locator(".thrown.aside")).to_have_count(len(faces))
    labels = page.locator(".thrown.aside").evaluate_all("(dice) => dice.map((die) => die.ariaLabel)")
    assert sorted(labels) == [f"Die: {face}" for face in faces]


def test_a_die_brings_along_the_one_that_it_needs_and_goes_back_with_it(server, phones):
    _, page = with_dice(server, phones, [1, 3, 4, 4, 6])
    expect(page.locator(".call")).to_have_text(re.compile(r"34\s*2 throws left"))
    die(page, 4).tap()
    expect_kept(page, 1, 4)
    expect(main_button(page)).to_have_text("Roll 3")
    die(page, 1, kept=True).tap()
    expect_kept(page)
    expect(main_button(page)).to_have_text("Roll all")


def test_a_die_that_may_not_move_says_why(server, phones):
    table, page = with_dice(server, phones, [2, 3, 4, 4, 6])
    die(page, 4).tap()
    expect(page.get_by_role("alert")).to_have_text("Dice can only be kept together with a 1.")
    table.do("undo")
    table.do("roll", dice=[1, 4, 4, 4, 6])
    table.do("keep 1444", dice=[5])
    die(page, 5).tap()
    expect(page.get_by_role("alert")).to_have_text("At least one die must go back in the cup.")
    die(page, 4, kept=True).tap()
    expect(page.get_by_role("alert")).to_have_text("Kept dice stay kept until the turn ends.")
    expect_kept(page, 1, 4, 4, 4)


@pytest.mark.slow
def test_under_point_lock_another_face_replaces_the_choice(server, phones):
    _, page = with_dice(server, phones, [1, 3, 3, 5, 6], house={"point-lock": "on"})
    die(page, 3).tap()
    die(page, 6).tap()
    expect_kept(page, 1, 6)


@pytest.mark.slow
def test_kept_dice_go_back_where_the_rules_allow_it(server, phones):
    _, page = with_dice(server, phones, [1, 3, 5], [("keep 1", [2, 4])], game="schock", house={"take-back": "on"})
    die(page, 1, kept=True).tap()
    expect(main_button(page)).to_have_text("Roll all")


def test_sixes_are_turned_into_ones(server, phones):
    table, page = with_dice(server, phones, [6, 6, 6], game="schock", rules="stammtisch")
    button(page, "Turn sixes Dice: 1 1").tap()
    expect_kept(page, 1, 1)
    button(page, "Turn sixes Dice: 1").tap()
    die(page, 6).tap()
    expect_kept(page, 1, 6)
    main_button(page).click()
    button(page.locator(".keys"), "Die: 1").tap()
    assert wait_for(table, lambda view: view["game"]["turn"]["throws"] == 2)["game"]["turn"]["hand"] == "schock-6"


@pytest.mark.slow
def test_a_covered_round_is_played_out_before_the_bill_comes(server, phones):
    table = TableClient(server, "Joe", "Kim", game="schock", house={"cover": "choice", "tokens": 1})
    table.start("Joe")
    page = phone_of(phones, table, "Joe", motion=True)
    page.evaluate(WATCH_THE_FELT)
    button(page, "Roll covered").click()
    expect(page.locator(".plate")).to_have_text("Kim's turn")
    expect(seat(page, "Joe")).to_contain_text("covered")
    table.do("roll covered", "Kim")
    button(page, "Lift the cup").click()
    expect(page.locator(".plate")).to_have_text("Kim's turn")
    table.do("lift", "Kim")
    expect(page.locator(".bill")).to_be_visible()
    seen = [what for what in page.evaluate("seen") if what not in ("down", "away")]
    assert seen == ["shaking", "final", "peeking", "lifted", "uncovered", "board", "flying-coaster", "bill"]


@pytest.mark.slow
def test_dice_tumble_unless_the_phone_asks_for_reduced_motion(server, phones):
    table = TableClient(server, "Joe", "Kim")
    table.start("Joe")
    count = "window.animations = 0; addEventListener('animationstart', () => ++animations)"
    moving = phone_of(phones, table, "Kim", motion=True, script=count)
    still = phone_of(phones, table, "Joe", remembers={"pace": 1}, script=count)
    moving.evaluate(WATCH_THE_FELT)
    main_button(still).click()
    for page in moving, still:
        expect(page.locator(".call")).to_contain_text("2 throws left")
    assert moving.evaluate("seen.filter((what) => what !== 'down')") == ["shaking", "away", "tumbling"]
    assert still.evaluate("animations") == 0


@pytest.mark.slow
def test_a_buzz_a_sound_the_title_and_the_log_say_that_it_is_your_turn(server, phones):
    table = TableClient(server, "Joe", "Kim", game="schock")
    table.start("Kim")
    page = phone_of(phones, table, "Joe", script=SPIES, remembers={"sound": None})
    page.locator(".bar h1").click()
    expect(page).to_have_title(f"{table.code} · dicecup")
    dice = table.do("roll", "Kim")["game"]["turn"]["dice"]
    table.do("stand", "Kim")
    expect(page).to_have_title("🎲 Your turn · dicecup")
    expect(page.get_by_role("log")).to_contain_text("Kim throws {} {} {}.".format(*dice))
    expect(page.get_by_role("log")).to_contain_text("Your turn")
    assert page.evaluate("[buzzes, notes > 0, wakeLocks]") == [1, True, 1]

    menu = open_dialog(page, button(page, "Menu"), "Menu")
    menu.get_by_role("switch", name="Sound").click()
    page.evaluate("notes = 0")
    table.play_out()
    expect(page.locator(".bill")).to_be_visible()
    assert page.evaluate("[notes, wakeLocks]") == [0, 0]


@pytest.mark.slow
def test_the_rounds_so_far_give_each_reason(server, phones):
    table = TableClient(server, "Joe", "Kim", "Pat", dice="real")
    table.start("Joe")
    table.call("43 in 3", "43 in 2", "nothing")
    page = phone_of(phones, table, None)
    reason = "Kim wins the round: the same 43, in fewer throws. Kim is safe."
    expect(page.locator(".board")).to_contain_text(reason)
    expect(seat(page, "Kim")).to_contain_text("safe")
    table.call("52 in 1", "nothing")
    expect(seat(page, "Joe").get_by_role("img", name="a horse")).to_have_count(1)
    rounds = from_menu(page, "Rounds so far").locator("section")
    expect(rounds).to_contain_text(["A horse on Joe.", reason])


@pytest.mark.slow
def test_the_coach_shows_everyone_the_odds_and_sets_the_best_dice_aside(server, phones):
    table = TableClient(server, "Joe", "Kim")
    play_until(table, turn_of("Joe", 1, lambda game: game["turn"]["hand"] and game["turn"]["hand"] < "40"))
    page, host = phone_of(phones, table, "Joe"), phone_of(phones, table, "host")
    expect(page.locator(".coach")).to_have_count(0)
    open_dialog(host, button(host, "Menu"), "Menu").get_by_role("switch", name="Coach").click()
    expect(page.locator(".coach .advice")).to_contain_text("Keep", timeout=200_000)
    for each in page, host:
        chances = [int(re.search(r"\d+", text)[0]) for text in each.locator(".chance").all_text_contents()]
        assert sum(chances) in (99, 100, 101)
    best = page.locator(".coach b").last.text_content()
    open_dialog(page, page.locator(".coach"), "Coach").locator(".row").first.click()
    expect(main_button(page)).to_contain_text(f"{best} to lose")


@pytest.mark.slow
def test_a_hand_worth_talking_about_is_celebrated(start_server, tmp_path, phones):
    # Two servers throw the same dice, so the first shows which move of the second will make the hand.
    rehearsal, table = (TableClient(start_server(tmp_path / name), "Joe", "Kim") for name in "ab")
    made = play_until(rehearsal, lambda view, game: any(turn.get("feat") for turn in game["turns"]))
    before = play_until(table, lambda view, game: view["version"] == made["version"] - 1)
    page = phone_of(phones, table, None, motion=True, remembers={"pace": 4})
    table.do(made["game"]["last"]["move"], before["to_move"])
    expect(page.locator(".call .feat")).to_contain_text(made["game"]["turns"][0]["hand"])


@pytest.mark.slow
def test_with_the_phones_dice_one_tap_turns_sixes_and_throws(server, phones):
    table = TableClient(server, "Joe", "Kim", game="schock", rules="stammtisch")
    view = table.start("Joe")
    while not view["game"]["turn"].get("turned"):
        view = table.start("Joe") if view["over"] else table.do(view["legal"][-1], view["to_move"])
    page = phone_of(phones, table, view["to_move"], locale="de-DE")
    page.locator(".turning").first.tap()
    last = wait_for(table, lambda now: now["version"] > view["version"])["game"]["last"]
    assert last["move"].removesuffix(" covered") in view["game"]["turn"]["turned"]
