"""A tournament in the browser, from the list of names to the winner."""

import csv
import io
import re

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.browser import TV, assert_accessible
from tests.support.server import ProcessServer
from tests.web.tables import button
from tests.web.tournament.hall import (
    CUT_NAMES,
    NAMES,
    Hall,
    close,
    dialog,
    enters,
    from_menu,
    open_table,
    scores,
    set_to,
    shows,
    tab,
    takes_seat,
)

pytestmark = pytest.mark.slow


def blames(page, name):
    """Gives someone the first game of the card that is open, whether or not it has one."""
    if not page.locator(".card-games").count():
        return enters(page, name, name)
    page.locator(".card-games .row").first.click()
    dialog(page).get_by_role("group", name="Who lost the game?").get_by_text(name).click()
    return button(page, "Save").click()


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
