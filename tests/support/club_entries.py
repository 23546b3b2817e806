"""The entries that tables send a club. It needs no socket, so the service's tests can use it in the phone."""

from datetime import UTC, datetime

from dicecup.club import events

# Anna throws a poor hand, keeps nothing and stands, and so loses the only token.
RECORD = "game = schock\nplayers = Anna, Ben\ntokens = 1\nfirst = Anna\n\nAnna: 122\nBen: 246\n"


def at(text):
    """Seconds since 1970 for a time in UTC."""
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


def played(players=("Anna", "Ben"), loser="Anna", when="2026-05-01 20:00", number=1, **more):
    details = {"table": "ABCD", "game": "schock", "record": RECORD} | more
    return events.Played(number=number, at=at(when), players=list(players), loser=loser, **details)
