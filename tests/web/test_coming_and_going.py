"""New phones, removals, hosts who leave, and tables that go."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import TV, assert_accessible
from tests.support.client import TableClient, ask, ok
from tests.web.tables import button, confirm, from_menu, hosted_by, open_dialog, phone_of, seat, sheet, sit_down

pytestmark = pytest.mark.slow

CUT_NAMES = """() => [...document.querySelectorAll(".seat bdi, .roll-off bdi")]
    .filter((name) => name.scrollWidth > name.clientWidth || name.offsetHeight > name.closest("li").offsetHeight)
    .map((name) => name.textContent)"""


def seat_link(table, name):
    ticket = ok(table.post("/tickets", {"seat": table.seats[name]}, "host"))["ticket"]
    return f"{table.server.url}/t/{table.code}#ticket={ticket}"


def test_your_own_name_on_a_new_phone_leads_back_to_your_seat(server, phones):
    table = hosted_by(TableClient(server, "Joe", "Kim"), "Joe")
    table.start("Kim")
    page = phone_of(phones, table, None)
    page.get_by_label("Your name").fill("kim")
    button(page, "Sit down").click()
    way = open_dialog(page, button(page, "I'm Kim, on a new phone"), "Get your seat back")
    expect(way).to_contain_text("Or the host taps Kim, then “Let back in on a new phone”.")
    assert_accessible(page)
    way.get_by_label("Link to the seat").fill(table.code)
    button(way, "Sit down").click()
    expect(way.get_by_role("alert")).to_have_text("That is no link to a seat.")
    way.get_by_label("Link to the seat").fill(seat_link(table, "Kim"))
    button(way, "Sit down").click()
    expect(page.locator(".plate")).to_have_text("Your turn")
    expect(page.locator("dialog")).to_have_count(0)


def test_a_seat_link_in_the_code_field_brings_its_seat(server, phones):
    table = TableClient(server, "Joe", "Kim")
    table.start("Kim")
    page = phones.open(server.url)
    page.get_by_label("Table code").fill(f" {seat_link(table, 'Kim')} ")
    button(page, "Join").click()
    expect(page.locator(".plate")).to_have_text("Your turn")


def test_home_leads_back_someone_who_joined_in_mid_game(server, phones):
    table = TableClient(server, "Joe", "Kim")
    table.start()
    page = phone_of(phones, table, None)
    sit_down(page, "Pat")
    page.goto(server.url)
    page.get_by_role("link", name=f"Back to table {table.code}").click()
    expect(seat(page, "Pat")).to_contain_text("you")


def test_a_removed_player_is_told_once_even_if_their_phone_was_off(server, phones):
    table = TableClient(server, "Joe", "Kim", "Pat", "Sam")
    kim, pat = phone_of(phones, table, "Kim"), phone_of(phones, table, "Pat")
    pat.goto("about:blank")
    table.do("leave", seat=table.seats["Pat"])
    table.start()
    table.do("leave", seat=table.seats["Kim"])
    expect(sheet(kim)).to_contain_text("The host has removed Kim from this table.")
    expect(sheet(kim)).to_contain_text("who can still lose it")

    pat.goto(f"{server.url}/t/{table.code}")
    expect(sheet(pat).locator("p")).to_have_text(["The host has removed Pat from this table."])
    button(pat, "OK").click()
    pat.reload()
    expect(pat.get_by_label("Your name")).to_be_visible()
    expect(pat.locator("dialog")).to_have_count(0)


def test_a_host_who_leaves_passes_the_role_on(server, phones):
    table = hosted_by(TableClient(server, "Joe", "Kim", "Pat"), "Joe")
    joe, kim = phone_of(phones, table, "Joe"), phone_of(phones, table, "Kim")
    open_dialog(joe, seat(joe, "Joe"), "Joe")
    confirm(joe, "Leave the table", "Give up Joe's seat?")
    expect(kim.get_by_role("alert")).to_have_text("You are the host now.")
    expect(seat(joe, "Kim")).to_contain_text("host")


def test_the_host_sees_a_take_over_and_can_refuse_it(patient_server, phones):
    table = TableClient(patient_server, "Joe", "Kim")
    table.start()
    page = phone_of(phones, table, "Joe")
    from_menu(page, "People").get_by_role("button", name="Take over as host").click()
    expect(page.locator(".claim")).to_contain_text("Joe is taking over as host.")
    expect(button(page, "Refuse")).to_have_count(0)
    button(phone_of(phones, table, "host"), "Refuse").click()
    expect(page.get_by_role("alert")).to_contain_text("The host is still there")


def test_a_new_phone_carries_on_at_a_copy_for_the_one_that_held_all_names(server, phones):
    table = TableClient(server, dice="real")
    for name in "Joe", "Kim", "Pat":
        table.join(name, "host")
    table.do("start", seat=3)
    page = phone_of(phones, table, None)
    page.get_by_label("Your name").fill("Kim")
    button(page, "Sit down").click()
    button(
        open_dialog(page, button(page, "I'm Kim, on a new phone"), "Get your seat back"), "Carry on at a copy"
    ).click()
    button(page, "Make the copy").click()
    expect(page.locator(".key").first).to_be_visible()
    open_dialog(page, seat(page, "Pat"), "Pat")
    button(page, "Leave the table").click()
    expect(sheet(page)).to_contain_text("One of you throws for Pat until this game ends")
    button(page, "Leave the table").click()
    expect(page.locator(".plate")).to_have_text("Throw for Pat")
    assert table.code not in page.url
    assert not any(each.get("left") for each in table.get()["seats"])


def test_the_host_deletes_a_table_and_every_phone_is_told(server, phones):
    table = hosted_by(TableClient(server, "Joe", "Kim"), "Joe")
    joe, kim = phone_of(phones, table, "Joe"), phone_of(phones, table, "Kim")
    expect(open_dialog(kim, button(kim, "Menu"), "Menu")).not_to_contain_text("Delete")
    open_dialog(joe, button(joe, "Menu"), "Menu")
    confirm(joe, "Delete the table", f"Delete table {table.code}?")
    for page in (joe, kim):
        expect(page.get_by_role("heading")).to_have_text("This table has been deleted.")
    assert ask(table.url).status == 404
    kim.get_by_role("link", name="Home").click()
    expect(kim.get_by_label("Table code")).to_be_visible()
    expect(kim.get_by_role("link", name="Back to table")).to_have_count(0)


@pytest.mark.parametrize("count", [4, 8, 12])
def test_the_tv_shows_whole_names(server, phones, count):
    names = ["Maximiliane von Hohenfel", "Hans-Joachim", "Wolfgang Amadeus", *(f"Christopher {n}" for n in range(9))]
    table = TableClient(server, *names[:count])
    screen = phone_of(phones, table, None, TV, "/screen")
    assert screen.evaluate(CUT_NAMES) == []
    table.do("roll", table.start()["to_move"])
    expect(screen.locator(".roll-off")).to_be_visible()
    assert screen.evaluate(CUT_NAMES) == []


# For each element, its lines as they are in sight: without the letters that lie outside its parent.
LINES = """(elements) => elements.map((element) => {
    const room = element.parentElement.getBoundingClientRect(), lines = [];
    let left = Infinity;
    for (const text of element.childNodes)
        for (let at = 0; at < text.length; at++) {
            const letter = new Range();
            letter.setStart(text, at), letter.setEnd(text, at + 1);
            const box = letter.getBoundingClientRect();
            if (box.left < left) lines.push("");
            if (box.left > room.left - 1 && box.right < room.right + 1) lines.push(lines.pop() + text.data[at]);
            left = box.left;
        }
    return lines.map((line) => line.trim());
})"""


def test_the_narrowest_phone_tells_names_apart_and_breaks_none(server, phones):
    names = ["Alexandra", "Alexander", "Christopher M.", "Christopher S."]
    table = TableClient(server, *names, game="schock")
    page = phone_of(phones, table, "Alexandra", (320, 568))
    mats = [lines[0] for lines in page.locator(".seat bdi").evaluate_all(LINES)]
    assert mats[:2] == names[:2] and [name[-2:] for name in mats[2:]] == ["M.", "S."]
    address = page.locator(".address")
    expect(address).to_contain_text(str(server.port))
    address.evaluate("(line) => line.firstChild.data = '192.168.178.12'")
    assert address.evaluate_all(LINES) == [["192.168.178.12", f":{server.port}"]]
    code = page.locator(".invitation b")
    code.evaluate("(code) => code.textContent = 'WMWMWM'")
    assert code.evaluate("(code) => code.scrollWidth + code.parentNode.offsetLeft <= code.offsetParent.clientWidth")

    table.do("set", settings={"dice": "tally"})
    for more in ["Maximiliane"], ["Hannelore", "Wolfgang"]:
        for name in more:
            table.join(name)
        names += more
        table.do("lost", seat=1)
        expect(page.locator(".tile")).to_have_count(len(names))
        assert [" ".join(lines) for lines in page.locator(".tile bdi").evaluate_all(LINES)] == names
