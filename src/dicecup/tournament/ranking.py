"""The order of the players: by points, then by play-offs, and after the cut by when they went out."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from dicecup.tournament.state import Penalties, Round, Tournament

Level = list[int]
"""Players who share a place."""
_OUT, _TIED, _THROUGH = range(3)


@dataclass(slots=True)
class Tally:
    """Of the rounds before the cut. `points` and `losses` include what was charged for rounds that were `missed`."""

    points: int = 0
    losses: int = 0
    halves: int = 0
    feats: int = 0
    games: int = 0
    missed: int = 0
    charged: int = 0


class Cut(NamedTuple):
    """Who is `through` as things stand, and who is `tied` for the `places` that are left."""

    through: list[int]
    tied: list[int]
    places: int


def tallies(tournament: Tournament) -> list[Tally]:
    """A round that someone missed, or left in the middle, costs them as much as it cost anyone: it never pays."""
    totals = [Tally() for _ in tournament.players]
    for round_ in tournament.rounds_of("qualifying"):
        played = round_tallies(round_, tournament.schedule.points)
        most_points, most_losses = (
            max(each.points for each in played.values()),
            max(each.losses for each in played.values()),
        )
        left = round_.missed_by
        for player, total in enumerate(totals):
            tally, missed = played.get(player) or Tally(), player in left or player not in played
            total.points += most_points if missed else tally.points
            total.losses += most_losses if missed else tally.losses
            total.halves += tally.halves
            total.feats += tally.feats
            total.games += tally.games
            total.missed += missed
            total.charged += most_points - tally.points if missed else 0
    return totals


def round_tallies(round_: Round, points: Penalties) -> dict[int, Tally]:
    played = {}
    for heat in round_.heats:
        scores = heat.counted
        by_place = [Tally(games=len(scores)) for _ in heat.players]
        for place, before in heat.missed.items():
            by_place[place].games = sum(nth < before or place in score.dealt for nth, score in enumerate(scores))
        for score in scores:
            by_place[score.loser].losses += 1
            for place in score.halves:
                by_place[place].halves += 1
            for place in score.feats:
                by_place[place].feats += 1
        for player, tally in zip(heat.players, by_place, strict=True):
            tally.points = tally.halves * points.half + tally.losses * points.game
            played[player] = tally
    return played


def all_feats(tournament: Tournament) -> Counter[int]:
    """Of every stage, for the prize."""
    heats = (heat for round_ in tournament.rounds for heat in round_.heats)
    return Counter(heat.players[place] for heat in heats for score in heat.counted for place in score.feats)


def qualifying_order(tournament: Tournament) -> list[Level]:
    """Those who left before the cut come last; those who left before they were ever drawn are not ranked."""
    totals, gone = tallies(tournament), _gone_before_the_cut(tournament)
    drawn = {player for round_ in tournament.rounds for player in round_.players}
    levels = _split(
        (player for player in range(len(totals)) if player in drawn or player not in gone),
        lambda player: (player in gone, totals[player].points, totals[player].losses, -totals[player].feats),
    )
    for round_ in tournament.rounds_of("play-off"):
        # After a correction a tie may hold someone who was not in the play-off, which then has not settled it.
        seated, out = round_.players, {player for heat in round_.heats for player in heat.out}
        parts = (_split(level, out.__contains__) if seated.issuperset(level) else [level] for level in levels)
        levels = [level for part in parts for level in part]
    return levels


def cut_of(tournament: Tournament) -> Cut:
    """By the points as they are now, whoever was in fact drawn into the knock-out."""
    through: list[int] = []
    gone = _gone_before_the_cut(tournament)
    cut = tournament.schedule.cut if tournament.schedule.rounds else len(tournament.players)
    for level in qualifying_order(tournament):
        places = cut - len(through)
        if not places or level[0] in gone:
            break
        if len(level) > places:
            return Cut(through, level, places)
        through += level
    return Cut(through, [], 0)


def change_of_cut(before: Tournament, after: Tournament, round_: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Whom a correction of this round helps and harms, or would have. Nobody while its stage is still being played."""
    is_open = before.rounds[-1].stage == before.rounds[round_ - 1].stage and (before.playing or after.playing)
    if before.rounds_to_draw or (is_open and not before.is_settled(round_)):
        return (), ()
    was, now = _prospects(before, round_), _prospects(after, round_)
    changes = [now.get(player, _OUT) - was.get(player, _OUT) for player in range(len(before.players))]
    better = tuple(player for player, change in enumerate(changes) if change > 0)
    return better, tuple(player for player, change in enumerate(changes) if change < 0)


def _prospects(tournament: Tournament, number: int) -> dict[int, int]:
    """At the cut, or in the knock-out at the end of this round. Whoever is not named is out."""
    round_ = tournament.rounds[number - 1]
    if round_.stage == "knock-out":
        return {player: _THROUGH for heat in round_.heats for player in set(heat.players) - heat.out}
    cut = cut_of(tournament)
    return dict.fromkeys(cut.through, _THROUGH) | dict.fromkeys(cut.tied, _TIED)


def lives_left(tournament: Tournament) -> dict[int, int]:
    """Of all who are still in the knock-out."""
    heats = (heat for round_ in tournament.rounds_of("knock-out")[-1:] for heat in round_.heats)
    return {
        player: lives
        for heat in heats
        for player, lives in zip(heat.players, heat.goal.lives_left(heat.losers), strict=True)
        if lives > 0 and not tournament.players[player].has_left
    }


def order_of(tournament: Tournament) -> list[Level]:
    """The whole ranking, the best first."""
    levels, fates = qualifying_order(tournament), _fates(tournament)
    qualified = {player: index for index, level in enumerate(levels) for player in level}
    return _split(qualified, lambda player: (fates.get(player, (0,)), qualified[player]))


def winner_of(tournament: Tournament) -> int | None:
    if tournament.can_arrive or tournament.playing:
        return None
    if tournament.rounds[-1].stage == "knock-out":
        is_decided = len(lives_left(tournament)) <= 1
    else:
        cut = cut_of(tournament)
        is_decided = len(cut.through) == 1 and not cut.tied
    return order_of(tournament)[0][0] if is_decided else None


def _fates(tournament: Tournament) -> dict[int, tuple[int, ...]]:
    """How far each got in the knock-out, lower being better.

    Tables play at their own pace, so "when" is the round and how many were left at the table, not the time of day.
    """
    fates: dict[int, tuple[int, ...]] = {}
    for number, round_ in enumerate(tournament.rounds_of("knock-out"), 1):
        for heat in round_.heats:
            lives = list(heat.goal.lives)
            for score in heat.counted:
                lives[score.loser] -= 1
                if not lives[score.loser]:
                    fates[heat.players[score.loser]] = (-number, 2, sum(map(bool, lives)))
            for player, left in zip(heat.players, lives, strict=True):
                if left:
                    dropped = tournament.players[player].left_version
                    fates[player] = (-number, 1, -dropped) if dropped else (-number, 0, -left)
    return fates


def _gone_before_the_cut(tournament: Tournament) -> set[int]:
    before = len(tournament.rounds) - len(tournament.rounds_of("knock-out"))
    players = enumerate(tournament.players)
    return {player for player, each in players if each.left_after is not None and each.left_after <= before}


def _split(players: Iterable[int], key: Callable[[int], Any]) -> list[Level]:
    return [list(level) for _, level in groupby(sorted(players, key=key), key)]
