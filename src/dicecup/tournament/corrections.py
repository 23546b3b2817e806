"""The organiser enters, corrects, strikes or swaps games, and learns whether others would then have gone on."""

from collections import Counter

from msgspec import UNSET
from msgspec.structs import replace

from dicecup.errors import DicecupError, MovedOn, Unknown
from dicecup.names import clean_name, loose_key
from dicecup.tournament import fold
from dicecup.tournament.changes import find_round
from dicecup.tournament.events import Logged, Swapped, Written
from dicecup.tournament.game_parts import has_halves
from dicecup.tournament.ranking import change_of_cut
from dicecup.tournament.requests import GameOrder, SeenGame, SwapOrder
from dicecup.tournament.state import Heat, Score, Tournament


def write_game(tournament: Tournament, order: GameOrder) -> Written | None:
    number, heat = _find_table(tournament, order)
    before = heat.score_in(order.game)
    score = None if order.loser is None else _score(tournament, heat, order, order.loser)
    if _facts(score) == _facts(before):
        return None
    if order.was is not UNSET and order.was != (before and _as_seen(tournament, heat, before)):
        raise MovedOn("game-changed")
    if score:
        _require_room(tournament, heat, score)
        score = replace(score, number=before.number, dealt=before.dealt) if before else score
    written = Written(number, order.table, order.game, score)
    better, worse = change_of_cut(tournament, fold.after(tournament, Logged(written, 0.0)), number)
    return replace(written, better=better, worse=worse)


def swap_games(tournament: Tournament, order: SwapOrder) -> Swapped | None:
    number, heat = _find_table(tournament, order)
    for slot in order.games:
        if slot not in heat.losers:
            raise MovedOn("slot-empty", game=slot)
    return Swapped(number, order.table, order.games) if len(set(order.games)) > 1 else None


def _find_table(tournament: Tournament, order: GameOrder | SwapOrder) -> tuple[int, Heat]:
    """With its round's number."""
    heats = find_round(tournament, order.round).heats
    if order.table > len(heats):
        raise Unknown("no-such-tournament-table", table=order.table)
    return order.round or len(tournament.rounds), heats[order.table - 1]


def _score(tournament: Tournament, heat: Heat, order: GameOrder, loser: str) -> Score:
    places = {loose_key(tournament.players[player].name): place for place, player in enumerate(heat.players)}

    def place_of(name: str) -> int:
        name = clean_name(name)
        if loose_key(name) not in places:
            raise DicecupError("not-at-that-table", name=name, table=order.table)
        if heat.had_left(places[loose_key(name)], order.game):
            raise MovedOn("had-dropped-out", name=name)
        return places[loose_key(name)]

    feats = sorted(place_of(name) for name, count in order.feats.items() for _ in range(count))
    score = Score(order.game, place_of(loser), tuple(map(place_of, order.halves)), tuple(feats), written=True)
    if score.halves and not has_halves(tournament.settings):
        raise DicecupError("tournament-no-halves")
    if score.halves and (len(score.halves) != 2 or score.loser not in score.halves):
        raise DicecupError("tournament-halves")
    return score


def _as_seen(tournament: Tournament, heat: Heat, score: Score) -> SeenGame:
    names = [tournament.players[player].name for player in heat.players]
    feats = Counter(names[place] for place in score.feats)
    return SeenGame(names[score.loser], [names[place] for place in score.halves], dict(feats))


def _facts(score: Score | None) -> object:
    return score and (score.loser, score.halves, score.feats)


def _require_room(tournament: Tournament, heat: Heat, score: Score) -> None:
    goal, losers = heat.goal, {**heat.losers, score.slot: score.loser}
    if goal.games:
        if not goal.allows(losers):
            raise DicecupError("no-such-slot", most=goal.games)
    elif score.slot > goal.next_slot(heat.losers):
        raise DicecupError("no-such-slot", most=goal.next_slot(heat.losers))
    elif goal.lives_left(losers)[score.loser] < 0:
        raise MovedOn("no-life-left", name=tournament.players[heat.players[score.loser]].name)
    elif not goal.allows(losers):
        raise MovedOn("too-few-left", count=goal.stay)
