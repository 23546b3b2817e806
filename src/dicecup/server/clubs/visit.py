"""A request to one club, once its key has been checked."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
from aiohttp import web

from dicecup.club.club import Club
from dicecup.club.events import Event
from dicecup.club.links import Role, role_of
from dicecup.club.nights import Period, read_period
from dicecup.games.errors import DicecupError
from dicecup.server.api import Routes
from dicecup.server.clubs.clubhouse import CLUBHOUSE, Clubhouse
from dicecup.server.clubs.ledger import Ledger
from dicecup.server.keys import bearer
from dicecup.server.limits import Rate
from dicecup.server.refusals import Damaged, TooLarge
from dicecup.server.services import SERVICES, Services
from dicecup.table.errors import Forbidden, Stranger, Unknown

NEW_CLUBS = Rate("clubs", burst=30, per_second=1 / 120)
CHANGES = Rate("club-changes", burst=1_000, per_second=1)
LOOKS = Rate("club-looks", burst=3_000, per_second=30)
FILE_SECONDS = Rate("club-files", burst=180, per_second=0.1)

_ID = re.compile(r"[0-9a-f]{16}")
# club/ knows no HTTP, so those of its errors that are not a plain 400 get their class here.
_CLASSES: dict[str, type[DicecupError]] = {
    "club-not-found": Unknown,
    "result-not-found": Unknown,
    "result-no-record": Unknown,
    "club-damaged": Damaged,
    "club-newer": Damaged,
    "sheet-too-big": TooLarge,
}

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Visit:
    request: web.Request
    ledger: Ledger
    key: str
    role: Role

    @property
    def services(self) -> Services:
        return self.request.app[SERVICES]

    @property
    def clubhouse(self) -> Clubhouse:
        return self.request.app[CLUBHOUSE]

    @property
    def now(self) -> float:
        return self.services.options.clock()

    @property
    def period(self) -> Period:
        return read_period(self.request.query.get("from"), self.request.query.get("to"))

    def query(self, kind: type[T]) -> T:
        try:
            return msgspec.convert(dict(self.request.query), kind, strict=False)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise DicecupError("club-query", problem=str(error)) from None

    async def change(self, decide: Callable[[Club], Sequence[Event]]) -> None:
        """The key is checked again: the links may have been renewed while the request was being read."""

        def if_still_admitted(club: Club) -> Sequence[Event]:
            _admit(club, self.key, "keep")
            return decide(club)

        self.services.spend(CHANGES, self.request)
        await self.ledger.change(if_still_admitted)


Handler = Callable[[Visit], Awaitable[web.Response]]


class ClubRoutes(Routes):
    def add_visit(self, method: str, path: str, needs: Role, **messages: Any) -> Callable[[Handler], Handler]:
        """Declares a route under a club's path, for keys that may at least do what it `needs`."""

        def register(handler: Handler) -> Handler:
            async def admitted(request: web.Request) -> web.Response:
                try:
                    return await handler(await _visit(request, needs))
                except DicecupError as error:
                    if error.code in _CLASSES:
                        raise _CLASSES[error.code](error.code, **error.facts) from None
                    raise

            admitted.__doc__ = handler.__doc__
            self.add(method, "/api/clubs/{club}" + path, **messages)(admitted)
            return handler

        return register


async def _visit(request: web.Request, needs: Role) -> Visit:
    club_id, key = request.match_info["club"], bearer(request) or ""
    request.app[SERVICES].spend(LOOKS, request)
    if not _ID.fullmatch(club_id):
        raise Stranger("club-link")
    ledger, role = await request.app[CLUBHOUSE].ledgers.open(club_id, lambda club: _admit(club, key, needs))
    return Visit(request, ledger, key, role)


def _admit(club: Club, key: str, needs: Role) -> Role:
    role = role_of(club, key)
    if role is None:
        raise Stranger("club-link")
    if needs == "keep" and role != "keep":
        raise Forbidden("club-look-only")
    return role
