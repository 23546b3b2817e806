"""`dicecup club`: a club's spreadsheets, standings and links, for whoever runs the server."""

from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from dicecup.cli.options import Db, Json, Language
from dicecup.words import DEFAULT_LANGUAGE

if TYPE_CHECKING:
    from dicecup.club.sheet_export import Contents

app = typer.Typer(no_args_is_help=True, help="A club's results, standings and links.", rich_markup_mode=None)


class Format(StrEnum):
    XLSX = "xlsx"
    CSV = "csv"
    JSON = "json"


Club = Annotated[str, typer.Argument(metavar="CLUB", help="The club's name, or its id.")]
Night = Annotated[str | None, typer.Option(metavar="DATE", help="One night, such as 2026-01-31.")]
Season = Annotated[int | None, typer.Option(metavar="YEAR", min=1900, max=2999, help="The season that begins then.")]
First = Annotated[str | None, typer.Option("--from", metavar="DATE", help="The first night.")]
Last = Annotated[str | None, typer.Option("--to", metavar="DATE", help="The last night.")]

Repeated = list[str] | None
Numbers = Literal["losses", "fines", "payments", "lowest", "highest", "played"]
_ROLES = (
    "date, time, game, loser, winner, first-half, second-half, sweep, feat, players, others, guests, person, score, "
    "name, night, table, amount, paid, reason, kind, currency, total, id or unused"
)
_MEANINGS = "played, absent or lost; or fine, payment, expense, income or sum"


@app.command("import")
def import_sheet(
    club: Club,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A spreadsheet or a club's .json, or - for standard input.")
    ],
    db: Db = None,
    yes: Annotated[bool, typer.Option("--yes", help="Import without asking after the preview.")] = False,
    dates: Annotated[
        Literal["day-first", "month-first"] | None, typer.Option(help="How dates such as 03/04/2026 were typed.")
    ] = None,
    date: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help="The night of rows that have none.")
    ] = None,
    year: Annotated[int | None, typer.Option(min=1900, max=2999, help="The year of dates that have none.")] = None,
    numbers: Annotated[Numbers | None, typer.Option(help="What the numbers under people's names are.")] = None,
    totals: Annotated[
        Literal["each", "running"] | None, typer.Option(help="Whether a number is that night's, or the total so far.")
    ] = None,
    unit: Annotated[Literal["whole", "cents"] | None, typer.Option(help="What sums are written in.")] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="A text file's, such as cp1254.")] = None,
    headings: Annotated[int | None, typer.Option(min=0, metavar="LINE", help="Their line, or 0 for none.")] = None,
    skip: Annotated[Repeated, typer.Option(metavar="LINE", help="Leave out this row, or all in doubt.")] = None,
    struck: Annotated[Literal["skip", "count"] | None, typer.Option(help="For rows that are struck through.")] = None,
    earlier: Annotated[
        Literal["replace", "keep"] | None, typer.Option(help="For an earlier import of this file, before it changed.")
    ] = None,
    sheet: Annotated[Repeated, typer.Option(metavar="NAME", help="Read this sheet; once for each.")] = None,
    game: Annotated[
        Repeated, typer.Option(metavar="NAME", help="Count this game's rows; once for each, or all.")
    ] = None,
    column: Annotated[Repeated, typer.Option(metavar="HEADING=ROLE", help=f"A column is {_ROLES}.")] = None,
    mark: Annotated[Repeated, typer.Option(metavar="MARK=MEANING", help=f"A mark is {_MEANINGS}.")] = None,
    person: Annotated[Repeated, typer.Option(metavar="NAME=PERSON", help="A name in the file is this person.")] = None,
    zone: Annotated[
        str | None, typer.Option(metavar="NAME", help="A new club's time zone, if not this machine's.")
    ] = None,
    language: Language = DEFAULT_LANGUAGE,
) -> None:
    """Read a spreadsheet or a club's .json into a club, new or not."""
    from dicecup.cli import club_work
    from dicecup.cli.import_preview import choices_of

    when = {"dates": dates, "year": year, "date": date and date.date()}
    where = {"sheets": sheet or None, "games": game or None, "headings": headings, "struck": struck}
    what = {"numbers": numbers, "totals": totals, "unit": unit, "encoding": encoding, "earlier": earlier}
    choices = choices_of({**when, **where, **what}, column or [], mark or [], person or [], skip or [])
    club_work.run(db, language, lambda desk: desk.import_sheet(club, file, yes, choices, zone))


@app.command()
def export(
    club: Club,
    file: Annotated[str, typer.Argument(metavar="FILE", help="The file to write, or - for standard output.")],
    db: Db = None,
    standings: Annotated[bool, typer.Option("--standings", help="The standings instead of the results.")] = False,
    kitty: Annotated[bool, typer.Option("--kitty", help="The kitty's lines instead of the results.")] = False,
    file_format: Annotated[Format | None, typer.Option("--format", help="If the file's name does not say.")] = None,
    night: Night = None,
    season: Season = None,
    first: First = None,
    last: Last = None,
    language: Language = DEFAULT_LANGUAGE,
) -> None:
    """Write a club to a file.

    The results, the standings or the kitty go to .xlsx or .csv, and all that the club holds to .json.
    """
    from dicecup.cli import club_work

    if standings and kitty:
        raise typer.BadParameter("Give only one of --standings and --kitty.")
    contents: Contents = "standings" if standings else "kitty" if kitty else "results"
    when = club_work.When(night, season, first, last)
    club_work.run(db, language, lambda desk: desk.export(club, file, file_format, contents, when))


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
    """Show the standings, of all time or of some nights."""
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
    """Make new private links: one to keep score, one to look."""
    from dicecup.cli import club_work

    club_work.run(db, language, lambda desk: desk.links(club, public_url, revoke))


@app.command("list")
def list_clubs(db: Db = None, language: Language = DEFAULT_LANGUAGE) -> None:
    """Show each club's id and name."""
    from dicecup.cli import club_work

    club_work.run(db, language, club_work.Desk.list_clubs)
