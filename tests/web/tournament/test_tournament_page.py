"""A tournament in the browser, from the list of names to the winner."""

import csv
import io
import re

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.browser import TV, assert_accessible
from tests.support.client import ask, ok
from tests.support.server import ProcessServer
from tests.web.tables import button
from tests.web.tournament.hall import (
    NAMES,
    Hall,
    close,
    dialog,
    enters,
    from_menu,
    open_table,
    scores,
    shows,
    tab,
    takes_seat,
)

pytestmark = pytest.mark.slow

PASTED = {
    "1.Anna\n2) Ben,\n(3) Cem;\n4 - Dora\n5.\n• Emil": "Anna|Ben|Cem|Dora|Emil",
    "1.\u2060 \u2060Anna\n\u200e@\u2068Ben\u2069\u2028👨\u200d🍳\u200b": "Anna|Ben|👨\u200d🍳",
    "Anna, Ben, Cem\nDora; Emil und Frida\n50 Cent": "Anna|Ben|Cem|Dora|Emil|Frida|50 Cent",
    "1. Anna 2. Ben 3.Cem": "Anna|Ben|Cem",
    "1 Anna\n2 Ben 2": "Anna|Ben 2",
    "1\tAnna\tMeier\n2\tBen\tRoth": "Anna Meier|Ben Roth",
    "Meier, Anna\nRoth, Ben\nKlein, Cem": "Meier, Anna|Roth, Ben|Klein, Cem",
    "Meier, Anna\nBen": "Meier|Anna|Ben",
}
CUT_NAMES = """[...document.querySelectorAll(".wall-page bdi")]
    .filter((name) => name.scrollWidth > name.clientWidth).map((name) => name.textContent)"""


def set_to(page, label, value):
    page.get_by_role("textbox", name=label, exact=True).fill(str(value))
    page.keyboard.press("Tab")


def blames(page, name):
    """Gives someone the first game of the card that is open, whether or not it has one."""
    if not page.locator(".card-games").count():
        return enters(page, name, name)
    page.locator(".card-games .row").first.click()
    dialog(page).get_by_role("group", name="Who lost the game?").get_by_text(name).click()
    return button(page, "Save").click()


def plays_out(server, table):
    url = f"{server.url}/api/tables/{table['code']}"
    view = ok(ask(url))
    while not view["over"]:
        move = {"id": f"move-{view['version']}", "move": view["legal"][-1], "version": view["version"]}
        view = ok(ask(f"{url}/moves", move, table["key"]))


def ranked(hall, name):
    return next(player for player in hall.view["ranking"] if player["name"] == name)


def test_a_whole_tournament_with_a_lost_phone_and_a_killed_server(start_server, phones):
    server = start_server(kind=ProcessServer)
    page = phones.open(server.url)
    page.get_by_role("link", name="Tournament").click()
    page.locator("textarea").fill("\n".join(f"{number}. {name}" for number, name in enumerate(NAMES, 1)))
    expect(page.locator(".plan")).to_contain_text(re.compile(r"48 players, about \d h.*8 tables of 6"))
    button(page, "Change the schedule").click()
    for label, value in {"Rounds": 2, "Games a round": 2, "Players who go on": 8, "Lives": 1}.items():
        set_to(page, label, value)
    page.get_by_label("Leave it empty").fill("6-5-4")
    button(page, "Done").click()
    expect(page.locator(".plan")).to_contain_text("2 rounds of 2 gamesThe best 8 go on, with 1 life each")
    button(page, "Set it up").click()
    expect(page.get_by_role("textbox", name="For the organiser")).to_have_value(re.compile("/tournament#"))
    close(page)
    hall = Hall.shown_on(server, page)
    button(page, "Draw round 1").click()
    expect(page.locator("main")).to_contain_text("Seed of the draw: 6-5-4.")
    expect(page.locator(".round-status")).to_contain_text("8 tables are still playing")
    wall = shows(phones.open(hall.link(look=True, screen="screen"), TV), ".mat")

    # Table 1 keeps its own score. In the second game its phone is lost, and the server is killed.
    anna, ben, cleo = hall.view["tables"][0]["players"][:3]
    phone = phones.open(hall.table_link(1))
    takes_seat(phone, anna)
    button(phone, "Start").click()
    scores(shows(phone, ".tile"), anna, ben, ben, cleo)
    expect(phone.locator("h1")).to_have_text("Table 1 Game 2 of 2")
    phone.close()
    server.kill()
    expect(page.get_by_role("alert")).to_be_visible()
    server.start()
    phone = phones.open(hall.table_link(1))
    takes_seat(phone, ben)
    scores(phone, cleo)
    expect(phone.locator(".tally-head")).to_have_text(f"{cleo} lost the gameThis table is done")
    expect(phone.locator("button.tile-name")).to_have_count(0)
    button(phone, f"{anna}: Schock aus").click()
    expect(phone.locator(".tile").first).to_contain_text("×1")
    assert [(ranked(hall, name)["points"], ranked(hall, name)["feats"]) for name in (anna, ben, cleo)] == [
        (1, 1),
        (2, 0),
        (3, 0),
    ]

    # The organiser enters table 2, and time is up for table 8.
    dora, emil = hall.view["tables"][1]["players"][:2]
    enters(open_table(page, 2), dora, dora)
    button(page, f"{emil}: Schock aus").click()
    enters(page, dora, emil, emil)
    button(page, "Done").click()
    assert [(game["loser"], game["halves"], game["feats"]) for game in hall.view["tables"][1]["games"]] == [
        (dora, [dora, dora], {}),
        (emil, [dora, emil], {emil: 1}),
    ]
    hall.play(range(3, 8))
    expect(wall.locator("footer")).to_contain_text("Table 8 is still playing")
    expect(page.locator(".round-status")).to_contain_text("1 table is still playing")
    button(page, "End the round").click()
    expect(dialog(page)).to_contain_text("Table 8 is still playing")
    button(page, "End the round").click()
    expect(wall.locator("h1")).to_have_text("Ranking")
    assert wall.evaluate(CUT_NAMES) == []
    expect(phone.locator("main button.tile-feat, .thumb-bar button")).to_have_count(0)

    # One comes late, and one goes home.
    from_menu(page, "Add a player")
    expect(dialog(page)).to_contain_text("Each missed round costs them as much as it cost anyone.")
    page.get_by_role("textbox", name="Name").fill("Late Lena")
    button(page, "Add").click()
    expect(page.locator(".toast")).to_contain_text("Late Lena plays from the next draw on.")
    close(page)
    tab(page, "Ranking")
    page.locator(".board-line").filter(has_text=cleo).click()
    button(page, "Drop out").click()
    expect(dialog(page)).to_contain_text("ranked below all who stay")
    button(page, "Drop out").click()
    expect(page.locator(".board-line").last).to_contain_text(f"{cleo}Dropped out")
    button(page, "Draw round 2").click()
    expect(page.locator(".period")).to_have_text("Round 2 of 2")
    phone.get_by_role("link", name=f"On to table {ranked(hall, ben)['table']}").click()
    expect(button(phone, f"I'm {ben}")).to_be_visible()
    phone.close()
    player = phones.open(hall.link(look=True))
    player.get_by_role("searchbox").fill("lena")
    button(player, "Late Lena").click()
    expect(player.locator(".own-place .display")).to_have_text(f"Table {ranked(hall, 'Late Lena')['table']}")
    hall.order("renames", name="Late Lena", to="Lena")
    expect(player.locator(".own-place bdi")).to_have_text("Lena")
    expect(open_table(player, 1).locator("dialog button, .club-actions")).to_have_count(1)  # it closes
    player.close()

    stages = []
    while (view := hall.play())["next"]:
        stages.append(view["next"])
        button(page, f"Draw the {view['next']}").click()
        expect(button(page, "End the round")).to_be_visible()
        if len(hall.view["tables"]) == 1 and view["next"] == "knock-out":
            break
    assert stages[-2:] == ["knock-out", "knock-out"]

    # A finalist turns out to have lost a game of round 1.
    winner, *others = hall.view["tables"][0]["players"]
    for _ in range(view["round"]):
        before = page.locator(".period").text_content()
        button(page, "The round before").click()
        expect(page.locator(".period")).not_to_have_text(before)
    page.locator(".mat").filter(has_text=winner).click()
    blames(shows(page, "dialog"), winner)
    expect(dialog(page)).to_contain_text("This would have changed who goes on.")
    expect(dialog(page)).to_contain_text(f"Worse off: {winner}.")
    assert_accessible(page)
    page.reload()

    # The organiser's device plays the final table, and goes on when the first is out.
    button(open_table(page, 1), "Play this table on this device").click()
    button(page, "Start").click()
    for name in others:
        scores(shows(page, ".tile .lives"), name, name)
    expect(page.locator(".caption")).to_have_text(f"{winner} is the last with a life.")
    page.get_by_role("link", name="Tournament").click()
    expect(page.locator(".winner bdi")).to_have_text(winner)
    expect(wall.locator(".winner bdi")).to_have_text(winner)
    expect(page.locator(".prize")).to_contain_text("Prize for the most: Schock aus ×")
    button(page, "Close the tournament").click()
    button(page, "Save the results").click()
    with page.expect_download() as download:
        button(page, "Ranking: CSV").click()
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row[1] for row in rows[1:7]] == [winner, *reversed(others)]
    assert len(rows) == 1 + 49
    with page.expect_download() as download:
        button(page, "Ranking: Excel").click()
    assert download.value.suggested_filename == "Tournament - Ranking.xlsx"
    sheet = openpyxl.load_workbook(io.BytesIO(download.value.path().read_bytes())).active
    assert [cell.value for cell in sheet["B"]] == [row[1] for row in rows]


def test_a_game_whose_answer_is_lost_counts_once(server, phones):
    hall = Hall.found(server, NAMES[:4], table_size=4, games=3)
    anna, ben = hall.order("draw")["tables"][0]["players"][:2]
    page = open_table(phones.open(hall.link()), 1)
    page.route("**/games", lambda route: (route.fetch(), route.abort()), times=1)
    enters(page, anna, anna)
    expect(page.locator(".entry-head")).to_contain_text("Game 2 of 3Who lost the first half?")
    # Nor does a game go into the next slot when the table has entered it meanwhile.
    page.locator(".entry-tile .grow").filter(has_text=ben).click()
    hall.order("games", table=1, game=2, loser=ben, halves=[ben, ben])
    expect(page.locator(".entry-head")).to_contain_text("Game 3 of 3Who lost the first half?")
    assert [game["loser"] for game in hall.view["tables"][0]["games"]] == [anna, ben]


def test_the_organiser_changes_the_evening_and_deletes_it(server, phones):
    hall = Hall.found(server, NAMES[:4], table_size=4, rounds=3, games=2)
    anna = hall.order("draw")["tables"][0]["players"][0]
    page, player = phones.open(hall.link()), phones.open(hall.link(look=True))
    page.locator(".round-status button").click()
    set_to(page, "Minutes from now", 20)
    button(page, "Start the clock").click()
    expect(player.get_by_role("timer")).to_have_text(re.compile(r"^(20:00|19:\d\d)$"))
    server.skip(21 * 60)
    expect(player.get_by_role("timer")).to_have_text("Time is up")
    from_menu(page, "Schedule")
    button(page, "Rounds −1").click()
    button(page, "Save").click()
    expect(player.locator(".period")).to_have_text("Round 1 of 2")
    enters(open_table(page, 1), anna, anna)
    page.locator(".card-games .row").click()
    button(page, "Strike it").click()
    expect(dialog(page)).to_contain_text("Strike this game?")
    button(page, "Strike it").click()
    tab(player, "Corrections")
    expect(player.locator(".slip")).to_contain_text(f"Before: {anna} lost · Halves: {anna}, {anna}Now: no game")
    close(page)
    tab(page, "Ranking")
    page.locator(".board-line").filter(has_text=anna).click()
    page.get_by_role("textbox", name="Name").fill("<b>Bo</b>")
    button(page, "Rename").click()
    expect(player.locator(".slip")).to_contain_text("Before: <b>Bo</b> lost")
    from_menu(page, "The tournament's rules")
    dialog(page).locator("button.row").click()
    expect(dialog(page)).to_contain_text("Schock aus")
    expect(page.locator("dialog")).to_have_count(2)
    page.reload()
    from_menu(page, "Delete the tournament")
    expect(dialog(page)).to_contain_text("cannot be brought back")
    button(page, "Delete the tournament").click()
    expect(player.get_by_role("alert")).to_contain_text("There is no such tournament.")
    expect(shows(page, "textarea").locator("a.row")).to_have_count(0)


def test_whoever_drops_out_is_crossed_off_and_is_offered_a_way_back_only_while_there_is_one(server, phones):
    hall = Hall.found(server, NAMES[:13], table_size=4, rounds=2, games=1, cut=3)
    page = phones.open(hall.link())
    tab(page, "Ranking")
    page.get_by_role("searchbox").fill(NAMES[12])
    hall.order("drop-outs", name=NAMES[12])
    expect(page.locator(".ranks li")).to_have_count(0)
    page.get_by_role("searchbox").fill("")
    expect(page.locator(".ranks li")).to_have_count(12)

    anna = hall.order("draw")["tables"][0]["players"][0]
    hall.order("drop-outs", name=anna)
    tab(page, "Tables")
    expect(page.locator(".seat-line.out")).to_have_text([anna])
    hall.play([2, 3])
    hall.order("end")
    expect(page.locator(".mat > small")).to_have_text(["Ended early", "Finished", "Finished"])
    tab(page, "Ranking")
    expect(page.locator(".cut-line")).to_have_text("4 are level, and 3 of them go on")
    page.locator(".board-line").filter(has_text=f"{anna}Dropped out1 round missed").click()
    expect(dialog(page)).to_contain_text("Back in")
    hall.order("draw")
    expect(dialog(page)).to_contain_text("2 missed rounds")
    expect(dialog(page)).not_to_contain_text("Back in")


def test_the_tiles_stay_put_and_a_correction_keeps_its_halves(server, phones):
    hall = Hall.found(server, NAMES[:4], table_size=4, games=3)
    anna, ben = hall.order("draw")["tables"][0]["players"][:2]
    page = open_table(phones.open(hall.link()), 1)
    before = page.locator(".entry-tiles").bounding_box()
    enters(page, anna, anna)
    assert page.locator(".entry-tiles").bounding_box() == before
    page.locator(".card-games .row").click()
    for lost in ("game", "first half", "second half"):
        dialog(page).get_by_role("group", name=f"Who lost the {lost}?").get_by_text(ben).click()
    button(page, "Save").click()
    expect(page.locator(".card-games")).to_contain_text(f"{ben} lostHalves: {ben}, {ben}")


def test_no_dialog_drops_what_was_tapped_without_asking(server, phones):
    hall = Hall.found(server, NAMES[:4], table_size=4, games=2)
    anna, ben = hall.order("draw")["tables"][0]["players"][:2]
    page = phones.open(hall.link())

    def is_asked_and_stays():
        button(dialog(page), "Close").click()
        button(shows(page, ".danger"), "Cancel").click()
        expect(page.locator(".danger")).to_have_count(0)

    from_menu(page, "Schedule")
    button(page, "Rounds −1").click()
    is_asked_and_stays()
    button(page, "Save").click()
    expect(page.locator(".period")).to_have_text("Round 1 of 2")
    open_table(page, 1).locator(".entry-tile .grow").filter(has_text=anna).click()
    is_asked_and_stays()
    enters(page, anna)
    page.locator(".card-games .row").click()
    dialog(page).get_by_role("group", name="Who lost the game?").get_by_text(ben).click()
    is_asked_and_stays()
    button(page, "Save").click()
    expect(page.locator(".card-games")).to_contain_text(f"{ben} lost")


def test_a_tables_strokes_count_the_games_that_the_organiser_entered(server, phones):
    hall = Hall.found(server, NAMES[:4], table_size=4, games=3)
    anna = hall.order("draw")["tables"][0]["players"][0]
    hall.order("games", table=1, game=1, loser=anna)
    phone = phones.open(hall.table_link(1))
    takes_seat(phone, anna)
    button(phone, "Start").click()
    scores(shows(phone, ".tile"), anna, anna)
    expect(phone.locator(".tile-marks [role=img]")).to_have_attribute("aria-label", re.compile("2"))


def test_a_game_without_halves_has_no_points_for_them_and_takes_one_tap(server, phones):
    page = phones.open(f"{server.url}/tournament")
    page.locator("textarea").fill("Anna, Ben, Cleo")
    page.get_by_role("button", name="Game and dice").click()
    page.get_by_role("radio", name="Threes").click()
    close(page)
    button(page, "Change the schedule").click()
    expect(page.locator(".counter").filter(has_text="Points")).to_have_text([re.compile("a lost game")])
    for label, value in {"Rounds": 1, "Games a round": 1, "Lives": 1}.items():
        set_to(page, label, value)
    close(page)
    button(page, "Set it up").click()
    close(shows(page, "dialog .line-form"))
    for step, loser in [("Draw round 1", "Cleo"), ("Draw the knock-out", "Ben")]:
        button(page, step).click()
        button(open_table(shows(page, ".mat.paper"), 1), "Anna: The moon").click()
        enters(page, loser)
        close(page)
    expect(page.locator(".honours")).to_have_text("The winnerAnnaPrize for the most: The moon ×2Anna")


def test_a_clubs_names_are_taken_and_a_faulty_list_is_kept(server, phones):
    club = ok(ask(f"{server.url}/api/clubs", {"name": "Tuesdays"}))
    game = {"id": "1", "night": "2024-01-02", "players": ["Anna", "Ben", "Cleo"], "loser": "Ben"}
    ok(ask(f"{server.url}/api/clubs/{club['id']}/results", game, club["key"]))
    kept = {"id": club["id"], "key": club["key"], "name": "Tuesdays", "role": "keep"}
    page = phones.open(f"{server.url}/tournament", remembers={"clubs": [kept]})
    page.locator("textarea").fill("anna, Dora; dora")
    button(page, "Names from Tuesdays").click()
    expect(page.locator(".plan")).to_contain_text("5 players")
    page.reload()
    button(page, "Set it up").click()
    expect(page.get_by_role("alert")).to_contain_text("line 3: dora is in the tournament already.")
    expect(page.locator("textarea")).to_have_value("anna\nDora\ndora\nBen\nCleo")
    for pasted, names in PASTED.items():
        page.locator("textarea").fill(pasted)
        assert page.locator(".understood li").all_text_contents() == names.split("|")
    page.get_by_role("switch", name="A comma parts two names").click()
    expect(page.locator(".understood li")).to_have_text(["Meier, Anna", "Ben"])


def test_the_organiser_takes_a_draw_back_mends_the_knock_out_and_ends_the_links(server, phones):
    anna, ben, cleo, dora = NAMES[:4]
    older = Hall.found(server, NAMES[:4])
    hall = Hall.found(server, NAMES[:4], table_size=4, rounds=1, games=1, cut=3, lives=1)
    hall.order("draw")
    page = phones.open(hall.link())
    from_menu(page, "Take the draw back")
    button(shows(page, ".danger"), "Take the draw back").click()
    button(page, "Draw round 1").click()
    button(open_table(page, 1), "Play this table on this device").click()
    button(page, "Start").click()
    shows(page, ".tile")
    hall.order("games", table=1, game=1, loser=dora)
    expect(page.locator(".tally-last")).to_have_text(f"The organiser has entered this game: {dora} lost")
    table = page.url
    page.goto(older.link())
    shows(page, ".blank").goto(table)
    page.get_by_role("link", name="Tournament").click()
    button(page, "Draw the knock-out").click()
    enters(open_table(shows(page, ".mat .lives"), 1), anna, anna)
    enters(page, ben, ben)

    def order():
        return [player["name"] for player in hall.view["ranking"]]

    hall.order("games", table=1, game=1, loser=None)
    expect(page.get_by_role("radio", name="Game 1")).to_be_checked()
    enters(page, anna, anna)
    assert order() == [cleo, ben, anna, dora]
    page.locator(".card-games .row").first.click()
    button(page, f"Game 2: {ben}").click()
    expect(page.locator(".card-games .row").first).to_contain_text(ben)
    assert order() == [cleo, anna, ben, dora]

    close(page)
    player = shows(phones.open(hall.link(look=True)), ".winner")
    page.route("**/links", lambda route: (route.fetch(), route.abort()))
    from_menu(page, "Links")
    page.get_by_role("button", name="Make new links").click()
    shows(page, ".danger").locator(".danger").click()
    expect(player.get_by_role("alert")).to_contain_text("new links may have been made")
    expect(page).not_to_have_url(re.compile(hall.key))
    expect(page.get_by_role("textbox", name="For the organiser")).not_to_have_value(re.compile(hall.key))
    assert Hall.shown_on(server, page).view["winner"] == cleo
    page.goto(server.url)
    expect(page.locator(".home-kept a")).to_have_attribute("href", f"/tournament#{older.id}.{older.key}")


@pytest.mark.parametrize("dice", ["virtual", "real"])
def test_a_refereed_table_offers_nothing_that_is_refused(server, phones, dice):
    hall = Hall.found(server, NAMES[:3], game="bar-dice", rules=None, dice=dice, table_size=3, games=2)
    anna, ben, _ = hall.order("draw")["tables"][0]["players"]
    page = phones.open(hall.link())
    button(open_table(page, 1), "Play this table on this device").click()
    expect(page.locator("h1")).to_have_text("Table 1 Game 1 of 2")
    assert_accessible(page)
    expect(page.locator("main input, .seat.empty, .rules-line")).to_have_count(0)
    page.locator("button.seat").first.click()
    expect(dialog(page)).to_contain_text(anna)
    expect(dialog(page).locator("input, [role=switch]")).to_have_count(0)
    close(page)
    button(page, "Menu").click()
    expect(dialog(page)).to_contain_text("Lock")
    expect(dialog(page)).not_to_contain_text(re.compile("Delete|Change|Coach"))
    close(page)
    button(page, "Start").click()
    if dice == "real":
        dialog(page).get_by_role("button", name=anna).click()
    expect(page.locator(".seat.to-move")).to_be_visible()
    if dice == "virtual":
        plays_out(server, hall.view["tables"][0])
        expect(page.locator(".bill h2")).to_contain_text("lost the game")
        expect(page.locator("h1")).to_have_text("Table 1 Game 2 of 2")
        expect(page.locator(".thumb-bar .big")).to_be_visible()
    for game in (1, 2):
        hall.order("games", table=1, game=game, loser=ben)
    expect(page.locator(".caption")).to_have_text("Wait for the next draw.")
    expect(page.locator(".thumb-bar .big")).to_have_count(0)


def test_the_wall_pages_through_everyone_by_itself(server, phones):
    names = [f"Player {number}" for number in range(1, 513)]
    hall = Hall.found(server, names)
    hall.order("draw")
    wall = phones.open("about:blank", TV)
    wall.clock.install()
    wall.goto(hall.link(look=True, screen="screen"))
    seen = []
    for number in range(1, 16):
        expect(wall.locator(".page-number")).to_have_text(f"{number} / 15")
        seen += wall.locator(".wall-column bdi").all_text_contents()
        wall.clock.fast_forward(10_000)
    assert seen == names
    size = wall.locator(".wall-column bdi").first.evaluate("(name) => parseFloat(getComputedStyle(name).fontSize)")
    assert size >= 1080 / 24


@pytest.mark.parametrize(("players", "size"), [(4, 4), (12, 12), (14, 4), (16, 8), (24, 4), (30, 6), (48, 12), (48, 6)])
def test_the_walls_mats_are_as_large_as_fits(server, phones, players, size):
    hall = Hall.found(server, NAMES[:players], table_size=size)
    hall.order("draw")
    wall = shows(phones.open(hall.link(look=True, screen="screen"), TV), ".mat")
    room, mats = wall.locator(".wall-page").bounding_box(), [mat.bounding_box() for mat in wall.locator(".mat").all()]
    filled = [
        (max(mat[start] + mat[length] for mat in mats) - min(mat[start] for mat in mats)) / room[length]
        for start, length in [("x", "width"), ("y", "height")]
    ]
    assert 0.65 < max(filled) <= 1
    assert wall.evaluate(CUT_NAMES) == []


@pytest.mark.parametrize("kind", ["signs", "cards"])
def test_two_sheets_print_on_a_page(server, phones, kind):
    hall = Hall.found(server, NAMES, games=4)
    hall.order("draw")
    page = phones.open(hall.link(screen=kind), locale="de-DE")
    expect(button(page, "Drucken")).to_be_enabled()
    expect(page.locator(".sheet")).to_have_count(8)
    assert "#" not in page.url, "a browser prints the address, and so would put the key on every table"
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 4
