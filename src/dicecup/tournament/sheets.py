"""The ranking and every game as sheets, in the reader's language."""

from collections.abc import Callable, Iterator
from typing import Literal

from dicecup.sheets.grid import Cell, Sheet
from dicecup.tournament.game_parts import feat_of
from dicecup.tournament.make_views import ranking_of, round_view
from dicecup.tournament.ranking import round_tallies, winner_of
from dicecup.tournament.state import Tournament

Contents = Literal["ranking", "games"]
Say = Callable[..., str]
"""From the key of a text, and its facts, to the text."""


def make_sheet(tournament: Tournament, contents: Contents, say: Say) -> Sheet:
    def heading(column: str, **facts: object) -> str:
        return say(f"tournament.sheet.{column}", **facts)

    feat, decimal_mark = feat_of(tournament.settings), say("sheet.decimal-mark")
    feats = say(f"club.feat.{feat}") if feat else heading("feats")
    if contents == "games":
        columns = ("round", "stage", "table", "game", "players", "first_half", "second_half", "loser")
        headings = [*map(heading, columns), feats, heading("by")]
        return Sheet(heading("games"), headings, list(_games(tournament, heading)), decimal_mark)
    if tournament.schedule.rounds:
        rounds = range(1, len(tournament.rounds_of("qualifying")) + 1)
        figures = [*map(heading, ("points", "losses", "halves")), feats, heading("all_feats", feat=feats)]
        figures += [*(heading("in_round", round=number) for number in rounds), heading("charged")]
    else:
        figures = [heading("last_round"), heading("lives"), feats]
    headings = [heading("place"), heading("name"), *figures, heading("status")]
    return Sheet(heading("ranking"), headings, list(_ranking(tournament, heading)), decimal_mark)


def _ranking(tournament: Tournament, word: Say) -> Iterator[list[Cell]]:
    rounds = [round_tallies(round_, tournament.schedule.points) for round_ in tournament.rounds_of("qualifying")]
    is_over = winner_of(tournament) is not None
    for each in ranking_of(tournament):
        if tournament.schedule.rounds:
            points = [played[each.id].points if each.id in played else None for played in rounds]
            figures = [each.points, each.losses, each.halves, each.feats, each.all_feats, *points, each.charged]
        else:
            figures = [each.last_round, each.lives, each.all_feats]
        status = "runner-up" if is_over and each.place == 2 and each.status == "out" else each.status
        yield [each.place, each.name, *figures, word(f"statuses.{status}")]


def _games(tournament: Tournament, word: Say) -> Iterator[list[Cell]]:
    for number in range(1, len(tournament.rounds) + 1):
        round_ = round_view(tournament, number)
        for table in round_.tables:
            for game in table.games:
                where: list[Cell] = [number, word(f"stages.{round_.stage}"), table.number, game.game]
                first, second = [*game.halves, None, None][:2]
                feats = ", ".join(name if count == 1 else f"{name} × {count}" for name, count in game.feats.items())
                who: list[Cell] = [", ".join(table.players), first, second, game.loser, feats or None]
                yield [*where, *who, word(f"entered.{game.by}")]
