"""Makes the views of a tournament."""

from collections import Counter
from collections.abc import Container
from itertools import combinations

from dicecup.tournament.changes import find_round
from dicecup.tournament.draw import next_stage
from dicecup.tournament.game_parts import feat_of, has_halves
from dicecup.tournament.ranking import all_feats, cut_of, lives_left, order_of, tallies, winner_of
from dicecup.tournament.state import Heat, Score, Tournament, Trace
from dicecup.tournament.views import (
    CardCorrection,
    CardGame,
    FeatPrize,
    NextSeat,
    Onward,
    Ranked,
    Status,
    TournamentRound,
    TournamentTable,
    TournamentView,
)


def view_of(tournament: Tournament) -> TournamentView:
    """As it is for everyone: with no id, time, key or table's code."""
    present = tournament.rounds[-1] if tournament.rounds else None
    shown = round_view(tournament, len(tournament.rounds)) if present else None
    ranking, stage = ranking_of(tournament), next_stage(tournament)
    most = max(each.all_feats for each in ranking)
    return TournamentView(
        id="",
        name=tournament.name,
        version=tournament.version,
        now=0.0,
        role="look",
        look_key="",
        seed=tournament.seed,
        schedule=tournament.schedule,
        settings=tournament.settings,
        has_halves=has_halves(tournament.settings),
        feat=feat_of(tournament.settings),
        round=len(tournament.rounds),
        stage=present.stage if present else None,
        stages=[each.stage for each in tournament.rounds],
        drawn_at=present.drawn_at if present else None,
        ends_at=present.ends_at if present else None,
        ended=bool(present and present.ended),
        repeats=shown.repeats if shown else 0,
        next=stage,
        can_draw=stage is not None and not tournament.playing,
        can_arrive=tournament.can_arrive,
        tables=shown.tables if shown else [],
        ranking=ranking,
        winner=None if stage else ranking[0].name,
        feat_prize=FeatPrize([each.name for each in ranking if each.all_feats == most], most) if most else None,
        corrections=[_correction(tournament, trace) for trace in tournament.traces],
    )


def round_view(tournament: Tournament, number: int) -> TournamentRound:
    round_ = find_round(tournament, number)
    tables = [_table(tournament, table, heat, round_.is_done(heat)) for table, heat in enumerate(round_.heats, 1)]
    pairs = {pair for heat in round_.heats for pair in combinations(sorted(heat.players), 2)}
    earlier = (heat for each in tournament.rounds[: number - 1] for heat in each.heats)
    repeats = pairs.intersection(pair for heat in earlier for pair in combinations(sorted(heat.players), 2))
    return TournamentRound(number, round_.stage, len(repeats), tables)


def onward_from(tournament: Tournament, code: str, own: Container[int]) -> Onward:
    """From the table with this code, for a phone that holds the `own` places there."""
    number, players = next(((n, heat.players) for n, _, heat in tournament.tables if heat.code == code), (0, ()))
    is_drawn = number < len(tournament.rounds) and not tournament.rounds[-1].ended
    seats = []
    for place, player in enumerate(players if is_drawn else ()):
        name, seat = tournament.players[player].name, tournament.seat_of(player)
        if seat and not tournament.players[player].has_left:
            is_trusted = place in own and code not in tournament.cut_off
            seats.append(NextSeat(name, seat[0], seat[1].code if is_trusted else None))
        else:
            seats.append(NextSeat(name, None, None))
    return Onward(seats, taken_back=not number, over=winner_of(tournament) is not None)


def ranking_of(tournament: Tournament) -> list[Ranked]:
    totals, feats, lives = tallies(tournament), all_feats(tournament), lives_left(tournament)
    heats = tournament.rounds[-1].heats if tournament.rounds else ()
    tables = {player: number for number, heat in enumerate(heats, 1) for player in heat.players}
    made_the_cut = {player for round_ in tournament.rounds_of("knock-out")[:1] for player in round_.players}
    last_rounds = {player: number for number, each in enumerate(tournament.rounds, 1) for player in each.players}
    statuses = _statuses(tournament)
    ranking: list[Ranked] = []
    for level in order_of(tournament):
        place = len(ranking) + 1
        for player in level:
            total = totals[player]
            ranking.append(
                Ranked(
                    id=player,
                    name=tournament.players[player].name,
                    place=place,
                    points=total.points,
                    losses=total.losses,
                    halves=total.halves,
                    feats=total.feats,
                    games=total.games,
                    missed=total.missed,
                    charged=total.charged,
                    all_feats=feats[player],
                    table=tables.get(player),
                    last_round=last_rounds.get(player),
                    lives=lives.get(player, 0) if player in made_the_cut else None,
                    status=statuses.get(player, "dropped"),
                    can_come_back=tournament.can_come_back(player),
                )
            )
    return ranking


def _statuses(tournament: Tournament) -> dict[int, Status]:
    """Of those who have not dropped out."""
    if tournament.can_arrive or (tournament.playing and tournament.rounds[-1].stage == "qualifying"):
        return dict.fromkeys(tournament.present, "in")
    statuses: dict[int, Status] = dict.fromkeys(tournament.present, "out")
    if tournament.rounds_of("knock-out"):
        statuses.update(dict.fromkeys(lives_left(tournament), "through"))
    else:
        cut = cut_of(tournament)
        statuses.update(dict.fromkeys(cut.through, "through"))
        statuses.update(dict.fromkeys(cut.tied, "tied"))
    if (winner := winner_of(tournament)) is not None:
        statuses[winner] = "winner"
    return statuses


def _table(tournament: Tournament, number: int, heat: Heat, done: bool) -> TournamentTable:
    names, goal, losers = _names(tournament, heat.players), heat.goal, heat.losers
    return TournamentTable(
        number=number,
        players=names,
        done=done,
        games=[_game(names, score) for score in heat.counted],
        next_game=None if goal.is_reached(losers) else heat.next_slot,
        to_play=goal.games or None,
        stay=goal.stay or None,
        lives=dict(zip(names, goal.lives_left(losers), strict=False)),
        dropped=[names[place] for place in heat.missed if tournament.players[heat.players[place]].has_left],
    )


def _game(names: list[str], score: Score) -> CardGame:
    halves, feats = [names[place] for place in score.halves], Counter(names[place] for place in score.feats)
    return CardGame(score.slot, names[score.loser], halves, dict(feats), "organiser" if score.written else "table")


def _correction(tournament: Tournament, trace: Trace) -> CardCorrection:
    names = _names(tournament, tournament.rounds[trace.round - 1].heats[trace.table - 1].players)
    return CardCorrection(
        at=trace.at,
        round=trace.round,
        table=trace.table,
        game=trace.slot,
        before=_game(names, trace.before) if trace.before else None,
        after=_game(names, trace.after) if trace.after else None,
        late=trace.late,
        settled=trace.settled,
        changes_cut=bool(trace.better or trace.worse),
        better=_names(tournament, trace.better),
        worse=_names(tournament, trace.worse),
    )


def _names(tournament: Tournament, players: tuple[int, ...]) -> list[str]:
    return [tournament.players[player].name for player in players]
