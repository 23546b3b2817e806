"""A call to one club, once its key has been checked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct, field

from dicecup.club.club import Club
from dicecup.club.events import Event
from dicecup.club.links import Role
from dicecup.club.nights import Period, read_period
from dicecup.service.call import ApiCall
from dicecup.service.clubs.all_clubs import admit
from dicecup.service.clubs.club_log import ClubLog
from dicecup.service.limits import CLUB_CHANGES, CLUB_LOOKS

CLUB = "/api/clubs/{club}"
_Night = Annotated[str, Meta(description="A night, such as 2026-01-31.")]


class Nights(Struct):
    """A period, either end of which may be left open."""

    first: _Night | None = field(default=None, name="from")
    last: _Night | None = field(default=None, name="to")

    @property
    def period(self) -> Period:
        return read_period(self.first, self.last)


@dataclass(frozen=True, slots=True)
class ClubCall(ApiCall):
    club: ClubLog
    key: str
    role: Role

    async def change(self, decide: Callable[[Club], Sequence[Event]]) -> None:
        """The key is checked again: the links may have been renewed while the request was being read."""

        def if_still_admitted(club: Club) -> Sequence[Event]:
            admit(club.links, self.key, "keep")
            return decide(club)

        self.spend(CLUB_CHANGES)
        await self.club.change(if_still_admitted)


async def may_look(call: ApiCall) -> ClubCall:
    return await _admitted(call, "look")


async def may_keep(call: ApiCall) -> ClubCall:
    return await _admitted(call, "keep")


async def _admitted(call: ApiCall, needs: Role) -> ClubCall:
    call.spend(CLUB_LOOKS)
    key = call.request.key or ""
    club, role = await call.service.clubs.open_for(call.request.path["club"], key, needs)
    return ClubCall(call.service, call.request, club, key, role)
