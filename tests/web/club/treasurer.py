"""Every screen of a club, in German and with long names, as a stop of the tour."""

from playwright.sync_api import expect

from tests.support.browser import SMALL
from tests.support.clubs import ClubClient
from tests.web.club.taps import close_all, pick, show, tap, upload, write
from tests.web.tables import from_menu, phone_of

LONG_NAME = "Wolfeschlegelsteinhausen"
REGULARS = ["Anna", "Ben", "Jürgen 🍺", "Marie-Luise", "Özlem", "Paul", LONG_NAME]
FINES = {"Zu spät": 100, "Würfel vom Tisch": 50, "Handy am Tisch": 200, "Würfelbecherumstoßungsgebühr": 12_550}
HALVES = [(0, 1), (2, 2), (3, 1), (1, 4), (2, 0), (1, 1), (4, 2), (0, 3)]
SHEETS = {
    "rows": "Datum;Verlierer;Spieler\n1.1.26;Ben;Anna/Ben\n1.1.26;;Anna/Ben\n1.1.62;Ben;Anna/Ben",
    "dates": "Datum;Spiel;Verlierer;Spieler\n03/04/2026;Schock;Ben;Anna, Ben\n3.4.;Skat;Ben;Anna, Ben",
    "columns": f"Datum;Anna;{LONG_NAME};Getränkeumsatz\n05.03.2026;2;1;7\n12.03.2026;0;4;9\n",
}


def treasurer(server, phones, size=SMALL):
    club = _club_with_a_kitty(server, "Schockergemeinschaft Niederkrüchten")
    club.enter(f"Anna, {LONG_NAME}, Zoe", LONG_NAME, halves=[LONG_NAME] * 2, night="2026-05-25")
    club.do("/bookings", {"id": "dear", "name": LONG_NAME, "kind": "fine", "cents": 123_450, "reason": [*FINES][-1]})
    for players in REGULARS[:3], REGULARS[3:]:
        club.table(*players)
    page = phones.open(club.link, size, locale="de-DE")
    for screens in _standings, _menu, _importing, _games, _kitty:
        yield from screens(page)
        close_all(page)
    yield from _founding(page, server)

    page = phone_of(phones, club.table(*REGULARS[3:]), "host", size, locale="de-DE")
    from_menu(page, "Strafen")
    yield "table-fine", _reach(page, ".payers", "Zu spät")
    yield "table-fines", _reach(page, ".book-line", LONG_NAME)


def _club_with_a_kitty(server, name):
    club = ClubClient(server, name, zone="Europe/Berlin", rules="stammtisch", ranking="losses")
    for regular in REGULARS:
        club.do("/people", {"name": regular})
    club.do("/import", b"Datum;Verlierer;Spieler\n11.05.2026;Paul;Anna, Benny, Paul\n")
    club.do("/people/merge", {"name": "Benny", "into": "Ben"})
    club.do(
        "", {"fines": {"currency": "EUR", "game": 300, "half": 50, "absent": 500, "dues": 500, "list": FINES}}, "PATCH"
    )
    for number, seats in enumerate(HALVES):
        halves = [REGULARS[seat] for seat in seats]
        club.enter(", ".join(REGULARS[:5]), halves[1], halves=halves, night="2026-05-25" if number < 4 else None)
    club.do("/bookings", {"id": "late", "name": "Anna", "kind": "fine", "cents": 100, "reason": "Zu spät"})
    club.do("/bookings", {"id": "paid", "name": "Anna", "kind": "payment", "cents": 200})
    club.do("/bookings", {"id": "gift", "kind": "income", "cents": 234_500, "reason": "Anfangsbestand"})
    club.do("/bookings", {"id": "trip", "kind": "expense", "cents": 18_990, "reason": "Planwagenfahrtverpflegung"})
    return club


def _reach(page, shows, *taps):
    tap(page, *taps)
    expect(page.locator(shows).last).to_be_visible()
    return page


def _afresh(page, shows, *taps):
    close_all(page)
    return _reach(page, shows, *taps)


def _standings(page):
    yield "club-standings", _reach(page, ".board")
    yield "club-periods", _reach(page, "dialog form", "Saison 2026")
    yield "club-person", _afresh(page, ".undoable", "Ben")
    yield "club-rename", _reach(page, "dialog .line-form", "Umbenennen")
    yield "club-since", _afresh(page, "dialog form", "Ben", "Stammspieler seit")
    yield "club-merge", _afresh(page, ".chips", LONG_NAME, "Zusammenlegen")
    yield "club-merge-sure", _reach(page, ".button-row", "Marie-Luise")
    _afresh(page, ".chips", "Ergebnis")
    pick(page, "Verlierer", "Anna")
    pick(page, "Erste Hälfte", "Özlem")
    yield "club-halves", page
    yield "club-tables", _afresh(page, ".table-mat", "Die Tische von heute")
    yield "club-tonight", _reach(page, ".chips", "Weiteren Tisch eröffnen")
    yield "club-picture", _afresh(page, "canvas", "Als Bild teilen")
    close_all(page)
    show(page, "Leute")
    yield "club-people", _reach(page, ".leaf")


def _menu(page):
    yield "club-menu", _reach(page, "dialog .row", "Menü")
    _reach(page, "dialog form", "Wertung")
    show(page, "Punkte")
    yield "club-ranking", page
    yield "club-discard", _reach(page, ".button-row", "Schließen")
    for name, row, shows in [
        ("links", "Eure Links", ".qr"),
        ("rules", "Eure Regeln", "dialog .two-lines"),
        ("prices", "Preise der Kasse", ".fine-row"),
        ("settings", "Name, Saison und Zeitzone", "select"),
        ("export", "Exportieren", "dialog .period"),
        ("delete", "Stammtisch löschen", "dialog .line-form"),
        ("history", "Importiert und zusammengelegt", ".undoable"),
    ]:
        yield f"club-{name}", _afresh(page, shows, "Menü", row)
    yield "club-undo", _reach(page, ".button-row", "Rückgängig")


def _importing(page):
    yield "club-import", _reach(page, ".sample", "Menü", "Alte Liste importieren")
    for name, sheet in SHEETS.items():
        upload(page, sheet.encode())
        yield f"club-import-{name}", _reach(page, ".doubt")
    show(page, "Auslassen")
    show(page, "verlorene Spiele")
    yield "club-import-preview", _reach(page, ".dialog-foot .primary")
    page.locator(".setting").last.scroll_into_view_if_needed()
    yield "club-import-settings", page


def _games(page):
    show(page, "Spiele")
    yield "club-games", _reach(page, ".leaf")
    yield "club-game", _reach(page, ".undoable", "Paul hat verloren")
    yield "club-correction", _afresh(page, ".chips", LONG_NAME, "Korrigieren")
    pick(page, "Verlierer", "Anna")
    pick(page, "Erste Hälfte", "Anna")
    write(page, "Warum?", "Im Lärm verhört")
    yield "club-game-corrected", _reach(page, ".trace q", "Speichern")


def _kitty(page):
    show(page, "Kasse")
    yield "club-kitty", _reach(page, ".debt")
    yield "club-fine", _reach(page, ".payers", [*FINES][-1] + " 125")
    show(page, "Alle außer …")
    yield "club-shared-fine", _reach(page, ".dialog-foot", "Anna")
    yield "club-box", _afresh(page, "dialog .book", "In der Kasse")
    page.get_by_role("button", name="Ausgabe", exact=True).click()
    yield "club-expense", _reach(page, "dialog form")
    yield "club-annual", _afresh(page, "dialog .annual", "In der Kasse", "Kassenbericht")
    yield "club-other-fine", _afresh(page, "dialog form", "Andere Strafe")
    yield "club-night", _afresh(page, ".switch", "Noch nicht abgerechnet")
    yield "club-night-closed", _reach(page, ".stamped", "Abend abrechnen")
    close_all(page)
    page.locator(".debt", has_text=LONG_NAME).click()
    yield "club-statement", _reach(page, "dialog .book")
    page.route("**/bookings", lambda route: route.abort())
    write(page, "Betrag", "2")
    yield "club-waiting", _reach(page, ".queue-waiting")
    page.unroute("**/bookings")
    expect(page.locator(".queue")).to_have_count(0)


def _founding(page, server):
    page.goto(f"{server.url}/club")
    yield "club-list", _reach(page, "a.paper")
    write(page, "Neuer Stammtisch", "Zum Anker")
    yield "club-new-links", _reach(page, ".qr")
    yield "club-blank", _afresh(page, ".blank")
