"""`dicecup club`: a club's spreadsheets, standings and links, for whoever runs the server."""

from enum import StrEnum
from typing import Annotated

import typer

from dicecup.cli.options import Json, Language
from dicecup.words import DEFAULT_LANGUAGE

app = typer.Typer(no_args_is_help=True, help="A club's results, standings and links.", rich_markup_mode=None)


class Dates(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


class Format(StrEnum):
    XLSX = "xlsx"
    CSV = "csv"
    JSON = "json"


Club = Annotated[str, typer.Argument(metavar="CLUB", help="The club's name, or its id.")]
Db = Annotated[
    str | None, typer.Option("--db", metavar="DB", help="A SQLite file or a postgresql:// URL, as for `serve`.")
]
Night = Annotated[str | None, typer.Option(metavar="DATE", help="One night, such as 2026-01-31.")]
Season = Annotated[int | None, typer.Option(metavar="YEAR", min=1900, max=2999, help="The season that begins then.")]
First = Annotated[str | None, typer.Option("--from", metavar="DATE", help="The first night.")]
Last = Annotated[str | None, typer.Option("--to", metavar="DATE", help="The last night.")]


@app.command("import")
def import_sheet(
    club: Club,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A CSV or .xlsx file, or - for standard input.")],
    db: Db = None,
    yes: Annotated[bool, typer.Option("--yes", help="Import without asking after the preview.")] = False,
    dates: Annotated[Dates | None, typer.Option(help="How to read 03/04/2026, if the file does not show it.")] = None,
    zone: Annotated[str, typer.Option(metavar="NAME", help="A new club's time zone, such as Europe/Berlin.")] = "UTC",
    language: Language = DEFAULT_LANGUAGE,
) -> None:
    """Read a sheet with the columns date, loser and players into a club, new or not."""
    from dicecup.cli import club_work

    club_work.run(db, language, lambda desk: desk.import_sheet(club, file, yes, dates and dates.value, zone))


@app.command()
def export(
    club: Club,
    file: Annotated[str, typer.Argument(metavar="FILE", help="The file to write, or - for standard output.")],
    db: Db = None,
    standings: Annotated[bool, typer.Option("--standings", help="The standings instead of the results.")] = False,
    file_format: Annotated[Format | None, typer.Option("--format", help="If the file's name does not say.")] = None,
    night: Night = None,
    season: Season = None,
    first: First = None,
    last: Last = None,
    language: Language = DEFAULT_LANGUAGE,
) -> None:
    """Write the results or the standings as .xlsx or .csv, or all that the club holds as .json."""
    from dicecup.cli import club_work

    when = club_work.When(night, season, first, last)
    club_work.run(db, language, lambda desk: desk.export(club, file, file_format, standings, when))


@app.command()
def standings(
    club: Club,
    db: Db = None,
    night: Night = None,
    season: Season = None,
    first: First = None,
    last: Last = None,
    as_json: Json = False,
    language: Language = DEFAULT_LANGUAGE,
) -> None:
    """Show the standings: of all time, a night, a season or any dates."""
    from dicecup.cli import club_work

    club_work.run(db, language, lambda desk: desk.standings(club, club_work.When(night, season, first, last), as_json))


@app.command()
def links(
    club: Club,
    db: Db = None,
    public_url: Annotated[str, typer.Option(metavar="URL", help="The server's address, to begin the links with.")] = "",
    revoke: Annotated[bool, typer.Option("--revoke", help="Stop all earlier links from working.")] = False,
    language: Language = DEFAULT_LANGUAGE,
) -> None:
    """Make a new pair of private links: one to keep score, one to look."""
    from dicecup.cli import club_work

    club_work.run(db, language, lambda desk: desk.links(club, public_url, revoke))


@app.command("list")
def list_clubs(db: Db = None, language: Language = DEFAULT_LANGUAGE) -> None:
    """Show each club's id and name."""
    from dicecup.cli import club_work

    club_work.run(db, language, club_work.Desk.list_clubs)
