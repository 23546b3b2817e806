"""`dicecup prune`: deletes the tables that nobody has used for a long time."""

from typing import TYPE_CHECKING, Annotated

import typer

from dicecup.cli.options import Db, Language
from dicecup.errors import DicecupError
from dicecup.words import DEFAULT_LANGUAGE, say

if TYPE_CHECKING:
    from dicecup.service.service import Service

_DAY = 24 * 3600


def prune(
    days: Annotated[int, typer.Option(min=1, max=36_500, help="How long a table must have been unused.")] = 90,
    db: Db = None,
    yes: Annotated[bool, typer.Option("--yes", help="Delete without asking.")] = False,
    language: Language = DEFAULT_LANGUAGE,
) -> None:
    """Delete the tables that nobody has used for a long time. Clubs, tournaments and their tables stay."""
    from dicecup.cli.local_service import agrees, with_service

    async def work(service: "Service") -> None:
        since = service.runtime.clock() - days * _DAY
        unused = await service.tables.unused_since(since)
        print(say("prune.found", language, count=len(unused), days=days))
        agreed = bool(unused) and (yes or agrees(say("prune.ask", language)))
        if agreed is None:
            raise DicecupError("prune-needs-yes")
        if agreed:
            print(say("prune.done", language, count=await service.tables.prune(unused, since)))

    with_service(db, work)
