"""What headings say, in English and German, and the commonest ones of the neighbours."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from dicecup.club.people import key_of
from dicecup.sheets.grid import Cell

# Of two headings for the same thing, the earlier one here counts: "Tag" beside "Datum" is the weekday.
_HEADINGS = {
    "date": "date, datum, game date, spieldatum, date time, played on, night, abend, spielabend, day, tag, spieltag, "
    "when, wann, timestamp, zeitstempel, termin, zeitpunkt, treffen, fecha, data, dato",
    "loser": "loser, verlierer, verliererin, verlierer in, looser, lost, verloren, who lost, lost by, verloren hat, "
    "gesamtverlierer, spielverlierer, verlierer gesamt, losers, letzter, last, last place, "
    "verliezer, perdant, perdedor, perdente, taber, förlorare, przegrany",
    "final": "finale, final, endspiel, stechen, decider",
    "players": "players, player, player s, spieler, spielerin, spielerinnen, spieler in, spieler innen, mitspieler, "
    "mitspielende, spielende, teilnehmer, teilnehmerinnen, teilnehmer innen, teilnehmende, participants, participant, "
    "who played, names, namen, name, present, anwesend, anwesende, dabei, attendees, attendance, anwesenheit, "
    "mitglied, mitglieder, member, members, person, spelers, joueurs, jugadores, giocatori, spillere, spelare, gracze",
    "others": "others, other players, opponent, opponents, against, gegner, gegen, weitere spieler, andere",
    "guests": "guests, guest, gäste, gaeste, gast, gastspieler, visitors, besuch, gasten, invités, invitados",
    "winner": "winner, winners, won, gewinner, gewinnerin, sieger, siegerin, gewonnen, winnaar, gagnant, ganador",
    "game": "game, spiel, spielart, game type, disziplin, spel, jeu, juego",
    "time": "time, uhrzeit, zeit",
    "sweep": "durchmarsch, sweep, swept, clean sweep",
    "amount": "losses, niederlagen, strafe, strafen, fine, fines, betrag, amount, punkte, points, score, "
    "ergebnis, result",
    "other": "note, notes, comment, comments, remark, remarks, notiz, notizen, bemerkung, bemerkungen, kommentar, "
    "anmerkung, no, nr, lfd nr, number, nummer, id, round, rounds, runde, runden, paid, bezahlt, bought, total, sum, "
    "summe, gesamt, count, anzahl, place, location, venue, ort, lokal, kneipe, stake, einsatz, weekday, wochentag, "
    "season, saison, year, jahr, month, monat, schock aus, five of a kind, ended, beendet, round paid, "
    "runde bezahlt, gezahlt, done, erledigt, ok, games, spiele, platz, rang, rank, kasse, topf, pot, kitty, saldo, "
    "schnitt, durchschnitt, average, deckel, bier, beer, getränke, drinks, straße, shutout, skunk, "
    "absent, abwesend, entschuldigt, excused, gefehlt, fehlend, wetter, weather, regen, geburtstag, birthday, "
    "gastgeber, host, fahrer, driver, beitrag, dues, offen, tisch, table, overtime, verlängerung, σ, ø",
}
_MEANINGS = {
    heading: (kind, rank)
    for kind, headings in _HEADINGS.items()
    for rank, heading in enumerate(key_of(headings).split(", "))
}
# Words that give a longer heading away, such as a form's question. The first that fits counts.
_TELLTALES = {
    "other": r"anzahl|number|count|summe|total|gesamt|bezahlt|zahlt|paid|pays|schock ?aus|strafe|nicht|not|absent",
    "final": r"finale?|finales|endspiel",
    "loser": r"verlierer(?:in)?|verloren|loser|lost",
    "guests": r"gäste|guests",
    "players": r"(?:mit)?gespielt|teilnehmer|anwesend|dabei|spieler|players|played|wer war da|who was t?here",
    "sweep": r"durchmarsch|sweep",
    "date": r"datum|date",
    # These may be a nickname too, where they stand among the people.
    "aside": r"runde|round|gegeben|bought|buys|mit|ohne|with|double|doppelt|würfe|throws|rolls|schnaps|shots?|bonus"
    r"|general|special|event|turnier|tournament|spät|late|\w*(?:strafe|kasse|geld|runde|schock)n?|schock\w*",
}
_TELLTALE_RANK = 100
_TELLTALE_WORDS = {kind: re.compile(rf"\b(?:{words})\b") for kind, words in _TELLTALES.items()}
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
_IN_BRACKETS = re.compile(r"\([^()]*\)|\[[^][]*\]")
_FORM_GRID = re.compile(r"[^][]{8,}\[([^][]+)\]")


class Meaning(NamedTuple):
    """The lower its rank, the surer a heading is of its kind."""

    kind: str
    rank: int


NO_MEANING = Meaning("", 0)


@lru_cache(maxsize=4096)
def meaning_of(cell: Cell) -> Meaning:
    if not isinstance(cell, str) or len(cell) > 80:
        return NO_MEANING
    text = key_of(cell)
    if _HALF.search(text):
        return Meaning(next((kind for kind, sign in _WHICH_HALF.items() if sign.search(text)), "other"), 0)
    if _PLACE.fullmatch(text):
        return Meaning("winner", 0)
    words = _NOT_WORDS.sub(" ", _IN_BRACKETS.sub("", text)).strip()
    kind, rank = _MEANINGS.get(words, NO_MEANING)
    if kind == "loser" and _TELLTALE_WORDS["final"].search(text):
        return Meaning("final", 0)
    if kind in ("", "guests", "players") and _FORM_GRID.fullmatch(text):
        return NO_MEANING
    if kind:
        return Meaning(kind, rank)
    told = (Meaning(kind, _TELLTALE_RANK) for kind, telltale in _TELLTALE_WORDS.items() if telltale.search(words))
    is_no_name = text in ("#", "€", "$", "%", "∑") or text.endswith("?")
    return next(told, Meaning("other", 0) if is_no_name else NO_MEANING)


def kinds_in(cells: Sequence[Cell]) -> set[str]:
    return {meaning_of(cell).kind for cell in cells} - {""}


def is_heading(cells: Sequence[Cell]) -> bool:
    """Beyond doubt: a title may hold the same words in a sentence."""
    return {"date", "loser"} <= {kind for kind, rank in map(meaning_of, cells) if rank < _TELLTALE_RANK}


def is_numbered_game(heading: str) -> bool:
    return bool(_NUMBERED_GAME.fullmatch(key_of(heading[:80])))


def person_in(heading: str) -> str:
    """A form's grid of questions heads its columns "Who was there? [Anna]"."""
    row = _FORM_GRID.fullmatch(heading[:200])
    return row[1].strip() if row else heading
