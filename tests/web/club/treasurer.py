"""The treasurer's screens, in German, as a stop of the tour."""

from playwright.sync_api import expect

from tests.support.clubs import NOW, ClubClient
from tests.web.club.taps import close_all, pick, show, tap
from tests.web.tables import from_menu, phone_of

REGULARS = ["Anna", "Ben", "Jürgen 🍺", "Marie-Luise", "Özlem", "Paul", "Wolfeschlegelsteinhausen"]
FINES = {"Zu spät": 100, "Würfel vom Tisch": 50, "Handy am Tisch": 200, "Falsch angesagt": 50}
HALVES = [(0, 1), (2, 2), (3, 1), (1, 4), (2, 0), (1, 1), (4, 2), (0, 3)]


def treasurer(server, phones):
    club = _club_with_a_kitty(server)
    page = phones.open(club.link, locale="de-DE")

    def reach(shows, *taps):
        tap(page, *taps)
        expect(page.locator(shows).last).to_be_visible()
        return page

    def afresh(shows, *taps):
        close_all(page)
        return reach(shows, *taps)

    yield "club-standings", reach(".board")
    yield "club-person", reach(".deed", "Ben")
    afresh(".chips", "Ergebnis")
    pick(page, "Verlierer", "Anna")
    pick(page, "Erste Hälfte", "Özlem")
    yield "club-halves", page
    yield "club-menu", afresh("dialog .row", "Menü")
    reach("dialog form", "Wertung")
    show(page, "Punkte")
    yield "club-ranking", page
    yield "club-prices", afresh(".fine-row", "Menü", "Preise der Kasse")
    yield "club-export", afresh("dialog .period", "Menü", "Exportieren")
    yield "club-history", afresh(".deed", "Menü", "Importiert und zusammengelegt")
    yield "club-tables", afresh(".table-mat", "Die Tische von heute")
    yield "club-tonight", reach(".chips", "Weiteren Tisch eröffnen")
    yield "club-picture", afresh("canvas", "Als Bild teilen")
    close_all(page)
    show(page, "Spiele")
    yield "club-games", reach(".leaf")
    yield "club-game", reach(".deed", "Paul hat verloren")
    close_all(page)
    show(page, "Kasse")
    yield "club-kitty", reach(".debt")
    yield "club-fine", reach(".payers", "Würfel vom Tisch")
    yield "club-other-fine", afresh("dialog form", "Andere Strafe")
    yield "club-night", afresh(".switch", "Noch nicht abgerechnet")
    yield "club-night-closed", reach(".stamped", "Abend abrechnen")
    close_all(page)
    page.locator(".debt", has_text="Anna").click()
    yield "club-statement", reach("dialog .book")
    page.goto(f"{server.url}/club")
    yield "club-list", reach("a.paper")

    page = phone_of(phones, club.table(*REGULARS[:4]), "host", locale="de-DE")
    from_menu(page, "Strafen")
    yield "table-fine", reach(".payers", "Zu spät")
    reach(".book-line", "Marie-Luise")
    yield "table-fines", page


def _club_with_a_kitty(server):
    server.skip(NOW - server.now())
    club = ClubClient(server, "Zum Anker", zone="Europe/Berlin", rules="stammtisch", ranking="losses")
    for name in REGULARS:
        club.do("/people", {"name": name})
    club.do("/import", b"Datum;Verlierer;Spieler\n11.05.2026;Paul;Anna, Benny, Paul\n")
    club.do("/people/merge", {"name": "Benny", "into": "Ben"})
    club.do("", {"fines": {"currency": "EUR", "game": 300, "half": 50, "absent": 500, "list": FINES}}, "PATCH")
    for number, seats in enumerate(HALVES):
        halves = [REGULARS[seat] for seat in seats]
        club.enter(", ".join(REGULARS[:5]), halves[1], halves=halves, night="2026-05-25" if number < 4 else None)
    club.do("/bookings", {"id": "late", "name": "Anna", "kind": "fine", "cents": 100, "reason": "Zu spät"})
    club.do("/bookings", {"id": "paid", "name": "Anna", "kind": "payment", "cents": 200})
    for players in REGULARS[:3], REGULARS[3:]:
        club.table(*players)
    return club
