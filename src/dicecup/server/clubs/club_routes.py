"""Founding a club, its settings and links, tonight's table, and deleting it."""

from contextlib import suppress
from typing import Annotated, Any

from aiohttp import web
from msgspec import Meta, Struct, structs

from dicecup.club.changes import PLAYERS, checked_settings
from dicecup.club.club import Club
from dicecup.club.events import Configured, Event, Opened, Settings
from dicecup.club.links import Role, keyed, look_key, renewed
from dicecup.club.views import Overview, overview
from dicecup.games.rules import CLASSIC
from dicecup.server.api import answer, read_json
from dicecup.server.clubs.ledger import Ledger, new_club_id
from dicecup.server.clubs.visit import NEW_CLUBS, ClubRoutes, Visit
from dicecup.server.keys import new_key, own_or_new_key
from dicecup.server.limits import NEW_TABLES
from dicecup.server.refusals import Damaged
from dicecup.server.routes.tables import TableOpened
from dicecup.server.services import SERVICES
from dicecup.table.errors import Unknown
from dicecup.table.rights import require_field
from dicecup.table.settings import DiceKind, SettingsChange, Word, first_settings

routes = ClubRoutes()


class ClubChange(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out stays, but a new `game` or `rules` starts from that preset; `house` replaces the house rules."""

    name: str | None = None
    zone: Word | None = None
    season_start: Annotated[int, Meta(ge=1, le=12)] | None = None
    game: Word | None = None
    rules: Word | None = None
    house: Annotated[dict[Word, Word | int | bool], Meta(max_length=64)] | None = None
    dice: DiceKind | None = None
    stake: str | None = None

    def applied_to(self, settings: Settings) -> Settings:
        given: dict[str, Any] = {
            name: value for name in Settings.__struct_fields__ if (value := getattr(self, name)) is not None
        }
        if self.game not in (None, settings.game):
            given.setdefault("rules", CLASSIC)
        if "rules" in given:
            given.setdefault("house", {})
        return checked_settings(structs.replace(settings, **given))


class NewClub(ClubChange, frozen=True):
    """`name` is needed."""

    key: str | None = None


class NewLinks(Struct, forbid_unknown_fields=True):
    """With a `key` of the client's own, a lost answer does not lock everyone out."""

    key: str | None = None


class ClubKeys(Struct):
    """A link is /club#ID.KEY."""

    id: str
    key: str
    look_key: str


class ClubView(Overview):
    role: Role
    look_key: str


class ClubTable(Struct, forbid_unknown_fields=True):
    """`players` are seated in this order. `key` becomes the host's."""

    players: Annotated[list[str], Meta(max_length=PLAYERS[-1])] = []
    dice: DiceKind | None = None
    key: str | None = None


class Deleted(Struct):
    tables: int


@routes.add("POST", "/api/clubs", body=NewClub, answer=ClubKeys)
async def found_club(request: web.Request) -> web.Response:
    """Founds a club."""
    services, wanted = request.app[SERVICES], await read_json(request, NewClub)
    settings = wanted.applied_to(Settings(require_field(wanted.name, "name")))
    key = own_or_new_key(request, wanted.key)
    services.spend(NEW_CLUBS, request)
    ledger = Ledger(services.store, new_club_id())
    await ledger.found(settings, services.options.clock(), keyed(key))
    return answer(ClubKeys(ledger.id, key, look_key(key)))


@routes.add_visit("GET", "", "look", answer=ClubView)
async def view_club(visit: Visit) -> web.Response:
    """The settings, the people, and the nights and seasons that have games."""
    seen = await visit.ledger.read(lambda club: overview(club, visit.now))
    view = ClubView(**structs.asdict(seen), role=visit.role, look_key=visit.key)
    if visit.role == "keep":
        view.look_key = look_key(visit.key)
    else:
        view.table = None  # With its code, someone who may only look could sit down and make results.
    return answer(view)


@routes.add_visit("PATCH", "", "keep", body=ClubChange, answer=ClubView)
async def change_settings(visit: Visit) -> web.Response:
    """Changes the name, the calendar or the saved rules."""
    change = await read_json(visit.request, ClubChange)

    def decide(club: Club) -> list[Event]:
        settings = change.applied_to(club.settings)
        return [] if settings == club.settings else [Configured(settings)]

    await visit.change(decide)
    return await view_club(visit)


@routes.add_visit("DELETE", "", "keep", answer=Deleted)
async def delete_club(visit: Visit) -> web.Response:
    """Deletes the club and the tables that it opened."""
    tables, deleted = visit.services.tables, 0
    # The club goes last, so that after a failure half way its link still works to try again.
    for code in await visit.ledger.read(lambda club: list(club.tables)):
        with suppress(Unknown, Damaged):
            if (await tables.open(code)).state.table.club == visit.ledger.log:
                await tables.delete(code)
                deleted += 1
    await visit.ledger.delete()
    visit.clubhouse.ledgers.forget(visit.ledger.id)
    return answer(Deleted(deleted))


@routes.add_visit("POST", "/links", "keep", body=NewLinks, answer=ClubKeys)
async def renew_links(visit: Visit) -> web.Response:
    """Makes new links. All earlier ones stop working, and the tables that are open stop counting."""
    wanted = await read_json(visit.request, NewLinks)
    key = new_key() if wanted.key is None else own_or_new_key(visit.request, wanted.key)
    await visit.change(lambda club: renewed(club, key))
    return answer(ClubKeys(visit.ledger.id, key, look_key(key)))


@routes.add_visit("POST", "/tables", "keep", body=ClubTable, answer=TableOpened)
async def open_table(visit: Visit) -> web.Response:
    """Opens a table under the club's rules. Its games land in the club."""
    wanted = await read_json(visit.request, ClubTable)
    key = new_key() if wanted.key is None else own_or_new_key(visit.request, wanted.key)
    saved = await visit.ledger.read(lambda club: club.settings)
    change = SettingsChange(saved.game, saved.rules, {**saved.house}, wanted.dice or saved.dice, saved.stake)
    visit.services.spend(NEW_TABLES, visit.request)
    code = await visit.services.tables.create(first_settings(change), key, wanted.players, club=visit.ledger.log)
    await visit.change(lambda club: [] if code in club.tables else [Opened(visit.now, code)])
    return answer(TableOpened(code, key))
