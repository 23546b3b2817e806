"""The entries that write games down and change them."""

from datetime import date

from msgspec.structs import replace

from dicecup.club import events
from dicecup.club.club import Club
from dicecup.club.facts import OWN, UNDATED, About, Copy, Source, Stamp, Version
from dicecup.club.halves import has_halves
from dicecup.club.people import Person
from dicecup.club.results import Outcome, Play, Result, ending_id, table_game_id


def enter(club: Club, event: events.Entered) -> None:
    outcome = _outcome(club, event.night, event.players, event.loser, event.halves)
    version = Version(Stamp(event.at) if event.at else UNDATED, outcome)
    about = _about(club, "entered", event.game, event.at or 0)
    if event.waited:
        about = replace(about, prices=club.prices_at(about.written))
    club.entered[event.id] = club.results.add(Copy((version,), about, (f"{club.origin}-{event.id}",))).id


def play(club: Club, event: events.Played) -> None:
    """A second ending is a new version of the same game, on the night and at the prices of its first."""
    feats = [event.feats.get(name, {}) for name in event.players]
    played = Play(feats, event.at, (club.version, 0) if event.record else None, event.thrown)
    outcome = replace(_outcome(club, club.tonight(event.at), event.players, event.loser, event.halves), play=played)
    ids = [table_game_id(event.table, event.number, event.at), ending_id(event.at, event.record)]
    stamp, about, number = Stamp(event.at), _about(club, "table", event.game, event.at), 0
    if earlier := _at_table(club, event.table, event.number):
        first = earlier.held[0]
        ids, stamp = [first.ids[0], ids[1], *earlier.ids[1:]], earlier.stamp.next(event.at)
        if earlier.versions[-1].note == _RENUMBERED:
            club.results.drop(earlier.id)
            about = replace(about, written=first.about.written)
        else:
            about, number = replace(first.about, game=event.game), earlier.id
            outcome = replace(outcome, night=earlier.now.night)
    result = club.results.add(Copy((Version(stamp, outcome),), about, tuple(ids)), number)
    club.table_games[event.table, event.number] = result.id
    if event.halves is None and event.record and has_halves(event.game):
        club.without_halves.add(result.id)


# Releases up to 1.1.0 gave the next ending a new number, by which later entries go, and that moment's prices.
_RENUMBERED = "renumbered"


def unplay(club: Club, event: events.Unplayed) -> None:
    if (result := _at_table(club, event.table, event.number)) and result.state != "gone":
        note = "" if event.at else _RENUMBERED
        club.results.amend(result.id, Version(result.stamp.next(event.at or 0), _latest(result), "gone", note))
        club.without_halves.discard(result.id)


def strike(club: Club, event: events.Struck) -> None:
    result = _at_table(club, event.table, event.number)
    if not result or result.state == "gone" or not result.now.is_possible:
        return
    outcome = was = _latest(result)
    if event.loser is not None:
        outcome = replace(was, loser=was.players[event.loser]).with_fitting(was.halves)
    if (outcome, event.struck) != (was, result.struck):
        # The table's own file has this strike too, but none of the club's corrections: the origin makes this the later.
        stamp = result.stamp.next(event.at, club.origin)
        club.results.amend(result.id, Version(stamp, outcome, "struck" if event.struck else "counts"))


def correct(club: Club, event: events.Corrected) -> None:
    result = club.results[event.result]
    outcome = _outcome(club, event.night, event.players, event.loser, event.halves)
    if event.halves is None:
        outcome = outcome.with_fitting(result.now.halves)
    # A correction says the one name for two who were merged. It means whichever was in the game, should they part.
    written_as = {person.now: person for person in result.ever}
    written_as |= {person: person for person in _latest(result).players if not person.into}
    outcome = outcome.renamed(lambda person: written_as.get(person, person))
    version = Version(
        result.stamp.next(event.at, event.by), outcome, "struck" if event.struck else "counts", event.note
    )
    club.results.amend(result.id, version, len(club.history) if event.imported else OWN)


def review(club: Club, event: events.Reviewed) -> None:
    if (result := club.results.get(event.result)) and (played := result.play):
        fits = len(event.shares) == len(result.original.players)  # A record that came in a file may be another game's.
        played.shares, played.estimate = event.shares if fits else [], event.estimate


def reread(club: Club, event: events.Reread) -> None:
    for game in event.games:
        club.without_halves.discard(game.result)
        if (result := club.results.get(game.result)) and (played := result.play):
            played.thrown |= game.thrown
            seats = result.since_ending[0].content.players
            halves = tuple(seats[seat] for seat in game.halves) if max(game.halves, default=0) < len(seats) else ()

            def with_halves(outcome: Outcome[Person], halves: tuple[Person, ...] = halves) -> Outcome[Person]:
                return outcome if outcome.halves else outcome.with_fitting(halves)

            club.results.rewrite(result.id, with_halves)


def _at_table(club: Club, table: str, number: int) -> Result | None:
    return club.results[club.table_games[table, number]] if (table, number) in club.table_games else None


def _latest(result: Result) -> Outcome[Person]:
    return replace(result.versions[-1].content, play=None)


def _about(club: Club, source: Source, game: str | None, at: float) -> About:
    return About(source, game, club.settings.fines.prices if club.settings.fines else None, written=at)


def _outcome(club: Club, night: date, names: list[str], loser: str, halves: list[str] | None) -> Outcome[Person]:
    players = club.people.seat(names)
    lost = tuple([players[names.index(name)] for name in halves]) if halves else ()
    return Outcome(night, players, players[names.index(loser)], lost)
