"""A table's game as a record, as a result for its tab, and as news for its club."""

from collections import Counter, defaultdict
from typing import Any

from dicecup.record import Proof, Record, write_record
from dicecup.table.events import Logged, Rebooked, Result, Tallied, Undone
from dicecup.table.fair import commitment_to, face_counts
from dicecup.table.state import Match, State, Table


def record_of(match: Match) -> str:
    """The seed is in it only once the game has ended."""
    seed = match.deal.seed
    proof = Proof(commitment_to(seed), match.deal.randomness, None if match.running else seed) if seed else None
    return write_record(Record(match.game, abandoned=match.abandoned, proof=proof))


def result_of(match: Match) -> Result:
    deal, game = match.deal, match.game
    return Result(
        deal.number,
        match.settings,
        deal.seats,
        game.players,
        match.loser,
        record="" if match.tally else record_of(match),
        faces=() if match.real_dice else face_counts(game),
        halves=game.referee.score.half_losers(match.tally.score if match.tally else game.round.score),
        feats=_feats(match),
        house=match.house,
    )


def _feats(match: Match) -> tuple[tuple[int, str], ...]:
    if tally := match.tally:
        feat = tally.feat
        return tuple((entry.seat, feat) for entry in tally.entries if feat and entry.move == "feat")
    turns = (turn for outcome in match.game.rounds for turn in outcome.turns)
    return tuple((turn.seat, feat) for turn in turns if (feat := match.game.referee.turn.feat(turn.hand)))


def club_news(state: State, logged: Logged) -> list[tuple[str, dict[str, Any]]]:
    """What an entry means to the table's club, as kinds and bodies. Bots' games and abandoned ones mean nothing."""
    match, result, event, table = state.match, logged.result, logged.event, state.table
    if isinstance(event, Rebooked):
        game = {"table": table.first_code, "number": event.number, "at": logged.at}
        return [("struck", game | {"struck": event.struck, "loser": event.loser})]
    if logged.takes_back:
        return [("unplayed", {"table": table.first_code, "number": logged.takes_back, "at": logged.at})]
    if not match or not result or result.loser is None or any(table.seat(seat).bot for seat in result.seats):
        return []
    game = {"table": table.first_code, "number": result.number, "at": logged.at}
    played = "played", game | _as_played(table, match, result, result.loser)
    # A late feat, or its undo, changes a game that the club has already.
    if isinstance(event, Undone) or (isinstance(event, Tallied) and event.entry.move == "feat"):
        struck = "struck", game | {"struck": True}
        return [("unplayed", game), played, *[struck] * match.struck]
    return [played]


def _as_played(table: Table, match: Match, result: Result, loser: int) -> dict[str, Any]:
    game, people = match.game, [table.seat(seat).booked_as for seat in result.seats]
    feats: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for player, feat in result.feats:
        feats[people[player]][feat] += 1
    return {
        "game": game.rules.game,
        "players": people,
        "loser": people[loser],
        "record": result.record,
        "thrown": not all(turn.called for outcome in game.rounds for turn in outcome.turns),
        "halves": [people[player] for player in result.halves],
        "feats": {name: dict(counts) for name, counts in feats.items()},
    }
