"""Founding a club, its settings and links, tonight's table, and deleting it."""

from contextlib import suppress
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field, json, structs

from dicecup.club.changes import PLAYERS, checked_settings
from dicecup.club.club import Club
from dicecup.club.events import Configured, Event, Opened
from dicecup.club.kitty.changes import check_currency
from dicecup.club.links import Role, keyed, look_key, renewed
from dicecup.club.settings import Cents, Fines, Points, Ranking, Settings
from dicecup.club.views import Overview, overview, tables_in_use
from dicecup.errors import Damaged, MovedOn, Stranger, Unknown
from dicecup.games.catalogue import resolve_rules
from dicecup.games.rules import CLASSIC
from dicecup.service.call import ApiCall
from dicecup.service.clubs.routes.club_call import CLUB, ClubCall, may_keep, may_look
from dicecup.service.keys import own_or_new_key
from dicecup.service.limits import NEW_CLUBS, NEW_TABLES
from dicecup.service.operation import Operations
from dicecup.service.tables.routes.tables import TableOpened
from dicecup.table.rights import require_field
from dicecup.table.settings import DiceKind, SettingsChange, Word, first_settings

operations = Operations()


class FinesChange(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out stays, and `list` replaces the list. `currency` is needed at first, as a code such as EUR.

    Once sums are written down, another currency needs `relabel`, and the sums stay as they are.
    """

    currency: Word | None = None
    game: Cents | None = None
    half: Cents | None = None
    absent: Cents | Literal["average"] | None = None
    listed: dict[str, Cents] | None = field(default=None, name="list")
    dues: Cents | None = None
    relabel: bool = False

    def applied_to(self, fines: Fines | None) -> Fines:
        given = {name: value for name in Fines.__struct_fields__ if (value := getattr(self, name)) is not None}
        return structs.replace(fines or Fines(require_field(self.currency, "currency")), **given)


class ClubChange(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out stays, but a new `game` or `rules` starts from that preset; `house` replaces the house rules.

    `fines` turns the kitty on, and null turns it off.
    """

    name: str | None = None
    zone: Word | None = None
    season_start: Annotated[int, Meta(ge=1, le=12)] | None = None
    game: Word | None = None
    rules: Word | None = None
    house: Annotated[dict[Word, Word | int | bool], Meta(max_length=64)] | None = None
    dice: DiceKind | None = None
    stake: str | None = None
    ranking: Ranking | None = None
    points: Points | None = None
    fines: FinesChange | UnsetType | None = UNSET

    def applied_to(self, settings: Settings) -> Settings:
        given: dict[str, Any] = {
            name: value for name in Settings.__struct_fields__ if (value := getattr(self, name)) is not None
        }
        given["fines"] = settings.fines if self.fines is UNSET else self.fines and self.fines.applied_to(settings.fines)
        if self.game not in (None, settings.game):
            given.setdefault("rules", CLASSIC)
        if "rules" in given:
            given.setdefault("house", {})
        return checked_settings(structs.replace(settings, **given))


class ClubUpdate(ClubChange, frozen=True):
    """`was` has any of the `settings` as the sender last saw them. If one has changed since, the answer is 409."""

    was: dict[Word, Any] = {}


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


class OpenTable(Struct):
    """With `old_rules`, it plays under others than the club has saved."""

    code: str
    at: float
    players: list[str]
    old_rules: bool


class ClubView(Overview):
    """`tables` are tonight's, newest first."""

    role: Role
    look_key: str
    tables: list[OpenTable]


class ClubTable(Struct, forbid_unknown_fields=True):
    """`players` are seated in this order. `key` becomes the host's."""

    players: Annotated[list[str], Meta(max_length=PLAYERS[-1])] = []
    dice: DiceKind | None = None
    key: str | None = None
    together: bool | None = None
    loser_opens: bool | None = None


class Deleted(Struct):
    tables: int


@operations.add("POST", "/api/clubs")
async def found_club(call: ApiCall, body: NewClub) -> ClubKeys:
    """Founds a club."""
    settings = body.applied_to(Settings(require_field(body.name, "name")))
    key = call.own_or_new_key(body.key)
    call.spend(NEW_CLUBS)
    return ClubKeys(await call.service.clubs.found(settings, keyed(key)), key, look_key(key))


@operations.add("GET", CLUB, may_look)
async def view_club(call: ClubCall) -> ClubView:
    """The settings, the people, and the nights and seasons that have games."""
    seen, in_use = await call.club.read(lambda club: (overview(club, call.now), tables_in_use(club, call.now)))
    view = ClubView(**structs.asdict(seen), role=call.role, look_key=call.key, tables=[])
    if call.role == "keep":  # With a table's code, someone who may only look could sit down and make results.
        view.look_key = look_key(call.key)
        view.tables = await _open_tables(call, seen.settings, in_use)
    return view


@operations.add("PATCH", CLUB, may_keep)
async def change_settings(call: ClubCall, body: ClubUpdate) -> ClubView:
    """Changes the name, the calendar, the saved rules, the ranking or the prices."""

    def decide(club: Club) -> list[Event]:
        settings = body.applied_to(club.settings)
        present = json.decode(json.encode(club.settings))
        if settings != club.settings and any(present.get(name) != seen for name, seen in body.was.items()):
            raise MovedOn("club-settings-changed")
        check_currency(club, settings, isinstance(body.fines, FinesChange) and body.fines.relabel)
        return [] if settings == club.settings else [Configured(settings, call.now)]

    await call.change(decide)
    return await view_club(call)


@operations.add("DELETE", CLUB, may_keep)
async def delete_club(call: ClubCall) -> Deleted:
    """Deletes the club and the tables that it opened."""
    tables, deleted = call.service.tables, 0
    # The club goes last, so that after a failure half way its link still works to try again.
    for code in await call.club.read(lambda club: list(club.tables)):
        with suppress(Unknown, Damaged):
            if (await tables.open(code)).state.table.club == call.club.name:
                await tables.delete(code)
                deleted += 1
    await call.service.clubs.delete(call.club)
    return Deleted(deleted)


@operations.add("POST", CLUB + "/links", may_keep)
async def renew_links(call: ClubCall, body: NewLinks) -> ClubKeys:
    """Makes new links. All earlier ones stop working, and the tables that are open stop counting."""
    key = own_or_new_key(body.key)
    await call.change(lambda club: renewed(club, key))
    return ClubKeys(call.club.id, key, look_key(key))


@operations.add("POST", CLUB + "/tables", may_keep)
async def open_table(call: ClubCall, body: ClubTable) -> TableOpened:
    """Opens a table under the club's rules. Its games land in the club."""
    key = own_or_new_key(body.key)
    saved = await call.club.read(lambda club: club.settings)
    change = SettingsChange(saved.game, saved.rules, {**saved.house}, body.dice or saved.dice, saved.stake)
    change = structs.replace(change, together=body.together, loser_opens=body.loser_opens)
    call.spend(NEW_TABLES)
    code = await call.service.tables.create(first_settings(change), key, body.players, club=call.club.name)
    try:
        await call.change(lambda club: [] if code in club.tables else [Opened(call.now, code)])
    except Stranger:  # The links were renewed just now, too late to cut this table off.
        await call.service.tables.delete(code)
        raise
    return TableOpened(code, key)


async def _open_tables(call: ClubCall, saved: Settings, opened: dict[str, float]) -> list[OpenTable]:
    rules, tables = resolve_rules(saved.game, saved.rules, saved.house), []
    for code, at in opened.items():
        with suppress(Unknown, Damaged):
            table = (await call.service.tables.open(code)).state.table
            differs = (table.settings.game, table.settings.in_force.house) != (rules.game, rules.house)
            if table.counts_for == call.club.name:
                tables.append(OpenTable(code, at, [seat.name for seat in table.seated], differs))
    return tables
