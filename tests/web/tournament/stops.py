"""The tournament's screens, as stops of the tour. They are in German, which has the longer words."""

from playwright.sync_api import expect

from tests.support.browser import TV
from tests.web.tables import button
from tests.web.tournament.hall import (
    FIRST,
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

GERMAN = {"locale": "de-DE"}
PAPER = (800, 1130)
LONG_TITLE = "Verbandsgemeindeschockmeisterschaft der Feuerwehren 2026"
LONG_NAMES = ["Wolfeschlegelsteinhausen", *(f"{first} Müller-Lüdenscheidt"[:24] for first in FIRST), "Bo"]


def tournament_organiser(server, phones):
    page = shows(phones.open(f"{server.url}/tournament", **GERMAN), "textarea")
    yield "tournament-setup-empty", page
    page.get_by_label("Name des Turniers").fill("Dorfmeisterschaft 2026")
    page.locator("textarea").fill("\n".join(NAMES))
    yield "tournament-setup", shows(page, ".plan")
    for name, label in [("schedule", "Ablauf ändern"), ("game", "Spiel und Würfel")]:
        page.get_by_role("button", name=label).click()
        yield f"tournament-{name}", shows(page, "dialog")
        close(page)
    button(page, "Turnier anlegen").click()
    yield "tournament-links", shows(page, "dialog .line-form")
    close(page)
    hall = Hall.shown_on(server, page)
    button(page, "Runde 1 auslosen").click()
    shows(page, ".mat")
    first, second = hall.play([2, 3, 5])["tables"][0]["players"][:2]
    yield "tournament-round", shows(page, ".mat.done")
    enters(open_table(page, 1), first, second, first)
    yield "tournament-card", page
    page.locator(".card-games .row").click()
    yield "tournament-correcting", shows(page, ".counters")
    dialog(page).get_by_role("group", name="Wer hat das Spiel verloren?").get_by_text(second).click()
    button(page, "Speichern").click()
    expect(page.locator("dialog")).to_have_count(1)
    button(page, "QR-Code zeigen").click()
    yield "tournament-table-code", shows(page, "svg.qr")
    close(page)
    close(page)
    page.locator(".round-status button").click()
    yield "tournament-clock", shows(page, "dialog")
    close(page)
    tab(page, "Korrekturen")
    yield "tournament-corrections", page
    tab(page, "Rangliste")
    yield "tournament-ranking", page
    page.locator(".board-line").first.click()
    yield "tournament-person", shows(page, "dialog")
    close(page)
    page.locator(".club-head button").click()
    yield "tournament-menu", shows(page, "dialog")
    close(page)
    for name, label in [
        ("arrival", "Jemanden nachmelden"),
        ("rules", "Turnierregeln"),
        ("reschedule", "Ablauf"),
        ("export", "Ergebnisse speichern"),
    ]:
        from_menu(page, label)
        expect(page.locator("dialog h2")).to_have_text([label])
        yield f"tournament-{name}", page
        close(page)


def tournament_room(server, phones):
    hall = Hall.found(server, NAMES, rounds=1, games=3, cut=6, lives=2)
    table = hall.order("draw")["tables"][0]
    hall.play([2, 3, 5])
    wall = phones.open(hall.link(look=True, screen="screen"), TV, **GERMAN)
    yield "tournament-wall-draw", shows(wall, "svg.qr")
    player = phones.open(hall.link(look=True), **GERMAN)
    player.get_by_role("searchbox").fill("jurgen")
    yield "tournament-finding", shows(player, ".chip")
    button(player, "Jürgen Roth").click()
    yield "tournament-own-place", shows(player, ".own-place")
    for kind in ("signs", "cards"):
        paper = phones.open(hall.link(screen=kind), PAPER, **GERMAN)
        expect(button(paper, "Drucken")).to_be_enabled()
        yield f"tournament-{kind}", paper
    scorer = phones.open(hall.table_link(1), **GERMAN)
    yield "tournament-table-joining", shows(scorer, ".regulars")
    takes_seat(scorer, name := table["players"][0])
    yield "tournament-table-lobby", scorer
    scorer.locator(".thumb-bar .big").click()
    scores(shows(scorer, ".tile"), *[name] * 6)
    yield "tournament-table-done", scorer
    view = hall.play()
    yield "tournament-wall-ranking", shows(wall, ".wall-column")
    while view["next"] == "play-off":
        hall.order("draw")
        view = hall.play()
    name = hall.order("draw")["tables"][0]["players"][0]
    yield "tournament-wall-final", shows(wall, ".mat .lives")
    expect(scorer.locator(".caption")).to_contain_text("Tisch 1: ")
    yield "tournament-table-onward", scorer
    scorer.goto(hall.table_link(1))
    takes_seat(scorer, name)
    scorer.locator(".thumb-bar .big").click()
    scores(shows(scorer, ".tile"), name, name)
    scorer.locator("button.tile-feat").first.click()
    expect(scorer.locator(".tally-bill")).to_contain_text(f"{name} hatte Schock aus.")
    yield "tournament-table-lives", scorer
    hall.play()
    yield "tournament-wall-winner", shows(wall, ".winner")
    yield "tournament-winner", shows(phones.open(hall.link(), **GERMAN), ".winner")


def tournament_straight(server, phones):
    page = shows(phones.open(f"{server.url}/tournament", **GERMAN), "textarea")
    page.locator("textarea").fill("\n".join(NAMES[:12]))
    page.get_by_role("radio", name="Gleich K. o.").check()
    expect(page.locator(".plan")).to_contain_text("→")
    page.locator(".plan").scroll_into_view_if_needed()
    yield "tournament-straight-setup", page
    button(page, "Ablauf ändern").click()
    yield "tournament-straight-schedule", shows(page, "dialog")
    hall = Hall.found(server, NAMES[:8], rounds=0, advance=2, lives=1)
    hall.order("draw")
    name = hall.play()["ranking"][-1]["name"]
    page = phones.open(hall.link(look=True), remembers={f"tournament-me.{hall.id}": name}, **GERMAN)
    tab(page, "Rangliste")
    yield "tournament-straight-ranking", page
    yield "tournament-wall-straight", shows(phones.open(hall.link(look=True, screen="screen"), TV, **GERMAN), ".rank")


def tournament_crowd(server, phones):
    names = ["Wolfeschlegelsteinhausen", "محمد عبد الله", "<b>Bo</b>"]
    names += [f"{NAMES[number % 48]} {number // 48 + 1}" for number in range(509)]
    hall = Hall.found(server, names)
    hall.order("draw")
    wall = phones.open(hall.link(look=True, screen="screen"), TV, **GERMAN)
    yield "tournament-wall-512-draw", shows(wall, "svg.qr")
    hall.play([1, 2, 3])
    hall.order("end")
    yield "tournament-wall-512-ranking", shows(wall, ".rank")


def tournament_phone_dice(server, phones):
    hall = Hall.found(server, NAMES[:6], dice="virtual", table_size=6, rounds=1, games=1, cut=5, lives=2)
    hall.order("draw")
    hall.play()
    while hall.order("draw")["stage"] == "play-off":
        hall.play()
    name = hall.view["tables"][0]["players"][0]
    page = phones.open(hall.table_link(1), **GERMAN)
    button(page, f"Ich bin {name}").click()
    yield "tournament-dice-lobby", shows(shows(page, ".thumb-bar .big"), "svg.qr")
    page.locator(".thumb-bar .big").click()
    yield "tournament-dice-playing", shows(page, ".to-move")
    hall.order("games", round=1, table=1, game=1, loser=name)
    page = phones.open(hall.link(), **GERMAN)
    tab(page, "Korrekturen")
    yield "tournament-cut-changed", shows(page, ".cut-changed")


def tournament_long_names(server, phones):
    hall = Hall.found(server, LONG_NAMES, name=LONG_TITLE, table_size=5, rounds=1, games=2, cut=2)
    page = phones.open(hall.link(), **GERMAN)
    yield "tournament-before-the-draw", shows(page, ".blank")
    wall = phones.open(hall.link(look=True, screen="screen"), TV, **GERMAN)
    yield "tournament-wall-before-the-draw", shows(wall, "svg.qr")
    first, second, leaving = hall.order("draw")["tables"][0]["players"][:3]
    shows(page, ".mat")
    tab(page, "Rangliste")
    page.locator(".board-line").filter(has_text=leaving).click()
    button(page, "Aussteigen lassen").click()
    yield "tournament-dropping-out", shows(page, ".danger")
    button(page, "Aussteigen lassen").click()
    expect(page.locator("dialog")).to_have_count(0)
    page.locator(".board-line").last.click()
    yield "tournament-coming-back", shows(page, "dialog")
    close(page)
    tab(page, "Tische")
    enters(open_table(page, 1), first, second, first)
    page.locator(".entry-feat").first.click()
    page.locator(".entry-tile .grow").first.click()
    yield "tournament-long-card", page
    page.keyboard.press("Escape")
    yield "tournament-half-entered", shows(page, ".danger")
    page.locator(".danger").click()
    expect(page.locator("dialog")).to_have_count(0)
    hall.play([2])
    yield "tournament-long-round", shows(page, ".mat.done")
    yield "tournament-wall-long-names", shows(wall, ".mat.done")
    player = phones.open(hall.link(look=True), remembers={f"tournament-me.{hall.id}": first}, **GERMAN)
    yield "tournament-long-own-place", shows(player, ".own-place")
    yield "tournament-card-to-look-at", open_table(player, 1)
    button(page, "Runde beenden").click()
    yield "tournament-ending", shows(page, ".danger")
    button(page, "Runde beenden").click()
    yield "tournament-ended-early", shows(page, ".club-actions .primary")
    page.locator(".club-actions .primary").click()
    yield "tournament-play-off", shows(page, ".mat .lives")
    tab(page, "Rangliste")
    yield "tournament-long-ranking", page
    tab(page, "Tische")
    page.locator(".period button").first.click()
    shows(page, ".mat.done")
    open_table(page, 1).locator(".card-games .row").click()
    dialog(page).get_by_role("group").get_by_role("button", name=second).first.click()
    yield "tournament-long-correcting", page
    button(page, "Speichern").click()
    yield "tournament-corrected", shows(page, "dialog .slip")
    page.reload()
    from_menu(page, "Turnier löschen")
    yield "tournament-deleting", shows(page, ".danger")
    page.goto(f"{server.url}/tournament")
    page.locator("textarea").fill("Anna, anna")
    button(page, "Turnier anlegen").click()
    yield "tournament-setup-refused", shows(page, ".notice")
    yield "tournament-gone", shows(phones.open(f"{server.url}/tournament#{hall.id}.cut-short", **GERMAN), ".notice")


TOURNAMENT_STOPS = [
    tournament_organiser,
    tournament_room,
    tournament_straight,
    tournament_crowd,
    tournament_phone_dice,
    tournament_long_names,
]
