"""`dicecup tournament`: a tournament's links, for whoever runs the server."""

from typing import TYPE_CHECKING, Annotated

import typer

from dicecup.cli.console import plain
from dicecup.cli.options import Db, Language
from dicecup.errors import DicecupError
from dicecup.names import loose_key
from dicecup.words import DEFAULT_LANGUAGE, say

if TYPE_CHECKING:
    from dicecup.service.service import Service
    from dicecup.tournament.events import Keyed
    from dicecup.tournament.state import Tournament

app = typer.Typer(no_args_is_help=True, help="The tournaments, and their links.", rich_markup_mode=None)


@app.command()
def links(
    id: Annotated[str, typer.Argument(metavar="ID", help="The tournament's id, or its name.")],
    db: Db = None,
    public_url: Annotated[str, typer.Option(metavar="URL", help="The server's address, to begin the links with.")] = "",
    revoke: Annotated[bool, typer.Option("--revoke", help="Stop all earlier links from working.")] = False,
    language: Language = DEFAULT_LANGUAGE,
) -> None:
    """Make new private links: one for the organiser, one for the players."""
    from dicecup.cli.local_service import with_service
    from dicecup.club.links import look_key
    from dicecup.service.keys import new_key
    from dicecup.service.tournaments.links import keyed

    async def work(service: "Service") -> None:
        names = await service.tournaments.names()
        ids = [id] if id in names else [each for each in names if loose_key(names[each]) == loose_key(id)]
        if len(ids) != 1:
            raise DicecupError("tournament-ambiguous" if ids else "tournament-unknown", name=plain(id), ids=ids)
        log, key = await service.tournaments.open(ids[0]), new_key()

        async def decide(state: "Tournament") -> "Keyed":
            return keyed(state, log.name, key, revoke)

        await log.change(decide)
        for role, secret in (("organiser", key), ("look", look_key(key))):
            link = f"{public_url.rstrip('/')}/tournament#{log.id}.{secret}"
            print(say(f"tournament.terminal.{role}", language, link=link))
        if not public_url:
            print(say("club.terminal.no-address", language))
        if revoke:
            print(say("club.terminal.revoked", language))

    with_service(db, work)


@app.command("list")
def list_tournaments(db: Db = None, language: Language = DEFAULT_LANGUAGE) -> None:
    """Show each tournament's id and name."""
    from dicecup.cli.local_service import with_service

    async def work(service: "Service") -> None:
        names = await service.tournaments.names()
        for id in sorted(names, key=lambda id: names[id].casefold()):
            print(f"{id}  {plain(names[id])}")
        if not names:
            print(say("tournament.terminal.none", language))

    with_service(db, work)
