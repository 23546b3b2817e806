"""A club's standings in the terminal."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from dicecup.club.standings import Standing, Standings
from dicecup.words import say

if TYPE_CHECKING:
    from rich.console import RenderableType


def standings_table(standings: Standings, language: str) -> "RenderableType":
    from rich import box
    from rich.console import Group
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("#", justify="right")
    table.add_column(say("club.column.name", language), overflow="fold")
    columns = _columns(standings, language)
    for key in columns:
        table.add_column(say(f"club.{key}", language), justify="right", overflow="fold")
    for person in standings.people:
        table.add_row(str(person.rank), Text(person.name), *(cell(person) for cell in columns.values()))
    games = say("club.count.games", language, count=standings.games)
    nights = say("club.count.nights", language, count=standings.nights)
    notes = ["terminal.legend", "estimated"] if standings.estimate else ["terminal.legend"]
    legend = Text(" ".join(say(f"club.{note}", language) for note in notes), style="dim")
    return Group(Text(f"{games}, {nights}", style="bold"), table, legend)


def _columns(standings: Standings, language: str) -> dict[str, Callable[[Standing], str]]:
    """Each column by the key of its heading. Those with nothing to show are left out."""

    def number(value: float | None, sign: str = "+") -> str:
        return "" if value is None else f"{value:{sign}z.2f}".replace(".", say("club.terminal.decimal", language))

    def feat(kind: str) -> Callable[[Standing], str]:
        return lambda person: str(person.feats.get(kind, 0))

    columns: dict[str, Callable[[Standing], str]] = {
        "column.games": lambda person: str(person.games),
        "column.losses": lambda person: str(person.losses),
    }
    if any(person.halves_lost for person in standings.people):
        columns["terminal.halves"] = lambda person: str(person.halves_lost)
    if any(person.sweeps for person in standings.people):
        columns["terminal.sweeps"] = lambda person: str(person.sweeps)
    if standings.ranking == "points":
        columns["column.points"] = lambda person: str(person.points)
    columns |= {
        "terminal.expected": lambda person: number(person.expected, ""),
        "terminal.spared": lambda person: number(person.spared),
        "terminal.streak": lambda person: f"{person.streak:+}",
        "column.nights": lambda person: str(person.nights),
    }
    columns |= {f"feat.{kind}": feat(kind) for kind in sorted({k for person in standings.people for k in person.feats})}
    if any(person.reviewed for person in standings.people):
        columns["column.luck"] = lambda person: number(person.luck)
        columns["column.skill"] = lambda person: number(person.skill)
    return columns
