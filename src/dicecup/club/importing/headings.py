"""What headings say, in English and German, and the commonest ones of the neighbours."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from dicecup.club.people import key_of
from dicecup.sheets.grid import Cell
from dicecup.words import LANGUAGES, topic_texts

ID_HEADING = "dicecup ID"

# Of two headings for the same thing, the earlier one here counts: "Tag" beside "Datum" is the weekday.
_HEADINGS = {
    "date": "date, datum, game date, spieldatum, date time, played on, night, abend, spielabend, day, tag, spieltag, "
    "when, wann, timestamp, zeitstempel, termin, zeitpunkt, treffen, fecha, data, dato",
    "time": "time, uhrzeit, zeit",
    "loser": "loser, verlierer, verliererin, verlierer in, looser, lost, verloren, who lost, lost by, verloren hat, "
    "wer hat verloren, loser final, verlierer finale, gesamtverlierer, spielverlierer, verlierer gesamt, losers, "
    "letzter, last, last place, losses, niederlagen, verliezer, perdant, perdedor, perdente, taber, förlorare, "
    "przegrany",
    "final": "finale, final, endspiel, stechen, decider",
    "winner": "winner, winners, won, gewinner, gewinnerin, sieger, siegerin, gewonnen, winnaar, gagnant, ganador",
    "sweep": "durchmarsch, sweep, swept, clean sweep",
    "players": "players, player, player s, spieler, spielerin, spielerinnen, spieler in, spieler innen, spielende, "
    "teilnehmer, teilnehmerinnen, teilnehmer innen, teilnehmende, participants, participant, who played, names, "
    "namen, present, anwesend, anwesende, dabei, attendees, attendance, anwesenheit, mitglieder, members, "
    "wer war da, wer hat gespielt, who was there, spelers, joueurs, jugadores, giocatori, spillere, spelare, gracze",
    "fellows": "mitspieler, mitspielende",
    "others": "others, other players, opponent, opponents, against, gegner, gegen, weitere spieler, andere",
    "guests": "guests, guest, gäste, gaeste, gast, gastspieler, visitors, besuch, gasten, invités, invitados",
    "name": "name, mitglied, member, person, vorname, first name, sünder, offender",
    "game": "game, spiel, spielart, game type, disziplin, spel, jeu, juego",
    "table": "tisch, table, runde, round, partie, match, spiel nr, game no",
    "score": "punkte, points, score, augen, ergebnis, result",
    "fine": "strafe, strafen, strafgeld, fine, fines, penalty, beitrag, dues",
    "amount": "betrag, amount, euro, eur, cent, cents, kosten",
    "paid": "bezahlt, gezahlt, beglichen, paid, zahlung, einzahlung, payment, bezahlt am, paid on",
    "reason": "grund, vergehen, wofür, anlass, reason, offence, offense",
    "kind": "art, typ, buchungsart, kind, type",
    "currency": "währung, currency",
    "total": "total, sum, summe, gesamt, insgesamt, zusammen, σ",
    "id": ID_HEADING,
    "row": "no, nr, lfd nr, number, nummer, id",
    "harmless": "note, notes, comment, comments, remark, remarks, notiz, notizen, bemerkung, bemerkungen, kommentar, "
    "anmerkung, place, location, venue, pub, ort, lokal, kneipe, weekday, wochentag, season, saison, year, jahr, "
    "month, monat, ended, beendet, schnitt, durchschnitt, average, ø, wetter, weather, gastgeber, host",
    # These say nothing about a game or a night. Beside one person's name they may: how often, or that it is paid.
    "aside": "rounds, runden, count, anzahl, games, spiele, platz, rang, rank, kasse, topf, pot, pott, kitty, saldo, "
    "offen, stake, einsatz, bought, round paid, runde bezahlt, done, erledigt, ok, deckel, bier, beer, getränke, "
    "drinks, straße, shutout, skunk, absent, abwesend, entschuldigt, excused, gefehlt, fehlend, regen, geburtstag, "
    "birthday, fahrer, driver, overtime, verlängerung",
}
_MEANINGS = {
    heading: (kind, rank)
    for kind, headings in _HEADINGS.items()
    for rank, heading in enumerate(key_of(headings).split(", "))
}
# No name has these words, so a column with one in its heading is asked about even among people.
_NO_NAME = re.compile(
    r"\b(?:anzahl|number|count|summe|total|gesamt|(?:be)?zahlt|paid|pays|strafen?|fines?|verlierer|verloren|loser|lost"
    r"|spieler|players|gäste|guests|runden?|rounds?|bonus|schock)\b"
)
_HALF = re.compile(r"(?<![^\W\d])(?:hälfte|haelfte|halbzeit|hz|half|helft)(?![^\W\d])|^h ?[12]$|^[12]\.? ?h$")
_WHICH_HALF = {
    "first-half": re.compile(r"1|\b(?:erste[nr]?|first|eerste|i)\b"),
    "second-half": re.compile(r"2|\b(?:zweite[nr]?|second|tweede|ii)\b"),
}
_NUMBERED_GAME = re.compile(
    r"(?:spiel|runde|partie|game|round) ?#?\d+|\d+(?:\.|st|nd|rd|th) ?(?:spiel|runde|game|round)"
)
_PLACE = re.compile(
    r"\d\.? ?platz|(?:platz|place) ?\d|\d(?:st|nd|rd|th)(?: place)?|(?:ers|zwei|drit|vier|fünf)ter|runner.up"
)
_NOT_WORDS = re.compile(r"[\W\d_]+")
_ASIDE = re.compile(r"\([^()]*\)|\[[^][]*\]|(?<=\w )(?:in )?(?:euro?|cents?|ct|usd|chf|[€$£])$")
_FORM_GRID = re.compile(r"[^][]{8,}\[([^][]+)\]")
_SIGNS = {"#": "row", "∑": "total", "€": "amount", "$": "amount", "£": "amount"}


class Meaning(NamedTuple):
    """The lower its rank, the surer a heading is of its kind."""

    kind: str
    rank: int = 0


NO_MEANING = Meaning("")


@lru_cache(maxsize=4096)
def meaning_of(cell: Cell) -> Meaning:
    if not isinstance(cell, str) or len(cell) > 80:
        return NO_MEANING
    text = key_of(cell)
    if _HALF.search(text):
        return Meaning(next((kind for kind, sign in _WHICH_HALF.items() if sign.search(text)), "unclear"))
    for kind, fits in (("winner", _PLACE.fullmatch), ("numbered", _NUMBERED_GAME.fullmatch), ("feat", feat_named)):
        if fits(text):
            return Meaning(kind)
    words = _NOT_WORDS.sub(" ", _ASIDE.sub("", text)).strip()
    kind, rank = _MEANINGS.get(words, (_SIGNS.get(text, ""), 0))
    if kind == "loser" and "final" in text:
        return Meaning("final")
    if kind in ("", "guests", "players") and _FORM_GRID.fullmatch(text):
        return NO_MEANING
    return Meaning(kind or ("unclear" if _NO_NAME.search(words) or text.endswith("?") else ""), rank)


def feat_named(heading: str) -> str | None:
    return _feats().get(key_of(heading))


@cache
def _feats() -> dict[str, str]:
    texts = (item for language in LANGUAGES for item in topic_texts(language, "games").items())
    return {key_of(text): key.removeprefix("club.feat.") for key, text in texts if key.startswith("club.feat.")}


def person_in(heading: str) -> str:
    """A form's grid of questions heads its columns "Who was there? [Anna]"."""
    row = _FORM_GRID.fullmatch(heading[:200])
    return row[1].strip() if row else heading
