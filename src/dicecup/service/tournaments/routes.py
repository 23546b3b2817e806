"""A tournament, from its proposal to its results."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dicecup.club.links import look_key
from dicecup.errors import Forbidden, Unknown
from dicecup.service.call import ApiCall, Reply
from dicecup.service.clubs.routes.clubs import NewLinks
from dicecup.service.keys import hashed, own_or_new_key
from dicecup.service.limits import Rate
from dicecup.service.operation import Operations
from dicecup.service.tournaments.links import keyed, role_of, table_key
from dicecup.service.tournaments.tournament_log import Receipt, TournamentLog
from dicecup.sheets.writing import MEDIA_TYPES, Format, write_sheet
from dicecup.table.fixture import place_of
from dicecup.table.settings import Settings, SettingsChange, first_settings
from dicecup.tournament import changes
from dicecup.tournament.corrections import swap_games, write_game
from dicecup.tournament.draw import take_back
from dicecup.tournament.events import Event, Founded
from dicecup.tournament.make_views import onward_from, round_view
from dicecup.tournament.proposal import Proposal, propose
from dicecup.tournament.requests import (
    ClockOrder,
    GameOrder,
    NewTournament,
    Order,
    PlayerOrder,
    ProposalWanted,
    RenameOrder,
    RoundOrder,
    SwapOrder,
    TournamentChange,
    Wishes,
)
from dicecup.tournament.sheets import Contents, make_sheet
from dicecup.tournament.state import Tournament
from dicecup.tournament.views import Onward, Role, TournamentRound, TournamentTable, TournamentView
from dicecup.words import say

TOURNAMENT = "/api/tournaments/{id}"
SEED_LENGTH = 8  # short enough to read off a wall
LARGEST_LIST = 128 * 1024  # bytes: the most names, each as long as can be, with every letter escaped

NEW_TOURNAMENTS = Rate("tournaments", burst=30, per_second=1 / 120)
LOOKS = Rate("tournament-requests", burst=6_000, per_second=200)  # 512 phones share the hall's address
CHANGES = Rate("tournament-changes", burst=5_000, per_second=2)  # a draw counts once for each table
WORK = Rate("tournament-work", burst=300, per_second=1)  # proposals and sheets

operations = Operations()


class TournamentKeys(Struct):
    """`key` is the organiser's. With `look_key`, nothing can be changed."""

    id: str
    key: str
    look_key: str


class TournamentDeleted(Struct):
    tables: int


class _SheetName(Struct):
    contents: Contents
    format: Format


@dataclass(frozen=True, slots=True)
class TournamentCall(ApiCall):
    log: TournamentLog
    key: str
    role: Role

    async def change(
        self, decide: Callable[[Tournament], Event | None], action: str = "", order: Order | None = None
    ) -> TournamentView:
        async def decided(state: Tournament) -> Event | None:
            self.require_current(state, order)
            return await self.service.runtime.run_slow(partial(decide, state))

        await self.log.change(decided, Receipt.of(action, order) if order else None)
        return await self.view()

    def require_current(self, state: Tournament, order: Order | None = None) -> None:
        """The key is checked again: the links may have been renewed while the request was being read."""
        role_of(state, self.key)
        if isinstance(order, RoundOrder):
            changes.require_round(state, order.round)

    async def view(self) -> TournamentView:
        state, view = await self.log.view()
        return replace(
            view,
            id=self.log.id,
            now=self.now,
            role=self.role,
            look_key=look_key(self.key) if self.role == "organiser" else self.key,
            tables=self.with_keys(state, view.round, view.tables),
        )

    def with_keys(self, state: Tournament, round_: int, tables: list[TournamentTable]) -> list[TournamentTable]:
        """Only for the organiser: with a table's code, someone who may only look could sit down and make results."""
        if self.role != "organiser" or not tables:
            return tables
        role_of(state, self.key)
        return [
            replace(
                table,
                code=heat.code,
                key=table_key(state.table_secret or self.key, self.log.name, round_, table.number),
            )
            for table, heat in zip(tables, state.rounds[round_ - 1].heats, strict=True)
        ]


async def _may_look(call: ApiCall) -> TournamentCall:
    call.spend(LOOKS)
    key = call.request.key or ""
    log = await call.service.tournaments.open(call.request.path["id"])
    return TournamentCall(call.service, call.request, log, key, role_of(log.state, key))


async def _may_organise(call: ApiCall) -> TournamentCall:
    admitted = await _may_look(call)
    if admitted.role != "organiser":
        raise Forbidden("tournament-look-only")
    call.spend(CHANGES)
    return admitted


@operations.add("POST", "/api/tournaments/proposal")
async def propose_schedule(call: ApiCall, body: ProposalWanted) -> Proposal:
    """Tables, rounds, the cut and lives for a number of players, and how long that takes. It stores nothing."""
    call.spend(WORK)
    return await call.service.runtime.run_slow(partial(propose, body.players, _settings(body), body))


@operations.add("POST", "/api/tournaments", largest_body=LARGEST_LIST)
async def found_tournament(call: ApiCall, body: NewTournament) -> TournamentKeys:
    """Founds a tournament. Its first round is not drawn yet."""
    runtime, key = call.service.runtime, call.own_or_new_key(body.key)
    name, settings = changes.clean_title(body.name), _settings(body)
    players = await runtime.run_slow(partial(changes.clean_players, body.players))
    call.spend(NEW_TOURNAMENTS)
    proposal = await runtime.run_slow(partial(propose, len(players), settings, body))
    seed = body.seed or runtime.new_seed()[:SEED_LENGTH]
    founded = Founded(name, proposal.schedule, settings, seed, hashed(key), hashed(look_key(key)), players)
    id = await call.service.tournaments.found(founded, msgspec.json.encode(replace(body, key=key)))
    return TournamentKeys(id, key, look_key(key))


@operations.add("GET", TOURNAMENT, _may_look, answer=TournamentView)
async def view_tournament(call: TournamentCall) -> Reply:
    """The present round, the ranking and the corrections. 304 if If-None-Match has the ETag, `W/"VERSION"`."""
    view = await call.view()
    etag = f'W/"{view.version}"'
    if etag in call.request.etags:
        return Reply(b"", status=304, etag=etag)
    return Reply(msgspec.json.encode(view), etag=etag)


@operations.add("GET", "/api/tables/{code}/onward")
async def find_next_tables(call: ApiCall) -> Onward:
    """Where the players of a tournament's table sit now."""
    call.spend(LOOKS)
    table = (await call.table()).state.table
    if not table.fixture:
        raise Unknown("no-such-tournament")
    log = await call.service.tournaments.open(table.fixture.tournament)
    own = {place_of(seat.id) for seat in table.seats_of(call.hashed_key) if not seat.unclaimed}
    return await call.service.runtime.run_slow(partial(onward_from, log.state, table.code, own))


@operations.add("GET", TOURNAMENT + "/rounds/{round:[0-9]+}", _may_look)
async def view_round(call: TournamentCall) -> TournamentRound:
    """Any round so far, with its tables and their games."""
    state, number = call.log.state, call.number_in_path("round")
    view = await call.service.runtime.run_slow(partial(round_view, state, number))
    return replace(view, tables=call.with_keys(state, number, view.tables))


@operations.add("PATCH", TOURNAMENT, _may_organise)
async def change_schedule(call: TournamentCall, body: TournamentChange) -> TournamentView:
    """Changes the name or the schedule, as far as that has not been played."""
    return await call.change(lambda state: changes.reschedule(state, body))


@operations.add("DELETE", TOURNAMENT, _may_organise)
async def delete_tournament(call: TournamentCall) -> TournamentDeleted:
    """Deletes the tournament and its tables."""
    return TournamentDeleted(await call.service.tournaments.delete(call.log))


@operations.add("POST", TOURNAMENT + "/links", _may_organise)
async def renew_tournament_links(call: TournamentCall, body: NewLinks) -> TournamentKeys:
    """Makes new links. All earlier ones stop working, and so do the keys that they gave for tables."""
    key = own_or_new_key(body.key)

    async def renew(state: Tournament) -> Event:
        call.require_current(state)
        call.service.limits.charge(CHANGES, call.request.client, len(state.tables))
        return keyed(state, call.log.name, key, revoke=True)

    await call.log.change(renew)
    return TournamentKeys(call.log.id, key, look_key(key))


@operations.add("POST", TOURNAMENT + "/draw", _may_organise)
async def draw_round(call: TournamentCall, body: RoundOrder) -> TournamentView:
    """Draws the next round and opens its tables. 409 while a table has games to play, and once there is a winner."""

    async def draw(state: Tournament) -> Event:
        call.require_current(state, body)
        pay = partial(call.service.limits.charge, CHANGES, call.request.client)
        return await call.service.tournaments.draw(call.log, state, call.key, pay)

    await call.log.change(draw, Receipt.of("draw", body))
    return await call.view()


@operations.add("POST", TOURNAMENT + "/undraw", _may_organise)
async def take_draw_back(call: TournamentCall, body: RoundOrder) -> TournamentView:
    """Takes the present round's draw back, and closes its tables. 409 while it has a game."""
    return await call.change(take_back, "undraw", body)


@operations.add("POST", TOURNAMENT + "/end", _may_organise)
async def end_round(call: TournamentCall, body: RoundOrder) -> TournamentView:
    """Ends the present round at every table. A game that is under way does not count."""
    return await call.change(changes.end_round, "end", body)


@operations.add("POST", TOURNAMENT + "/clock", _may_organise)
async def set_clock(call: TournamentCall, body: ClockOrder) -> TournamentView:
    """Sets the present round's clock, which ends nothing by itself."""
    return await call.change(lambda state: changes.set_clock(state, body.minutes, call.now), "clock", body)


@operations.add("POST", TOURNAMENT + "/games", _may_organise)
async def enter_game(call: TournamentCall, body: GameOrder) -> TournamentView:
    """Enters, corrects or strikes a game of any table and round. A correction is the last of `corrections`."""
    return await call.change(lambda state: write_game(state, body), "game", body)


@operations.add("POST", TOURNAMENT + "/swaps", _may_organise)
async def swap(call: TournamentCall, body: SwapOrder) -> TournamentView:
    """Two games of a table change places. In the knock-out, their order says who went out first."""
    return await call.change(lambda state: swap_games(state, body), "swap", body)


@operations.add("POST", TOURNAMENT + "/players", _may_organise)
async def arrive(call: TournamentCall, body: PlayerOrder) -> TournamentView:
    """Someone arrives late or comes back. Each round that they missed costs them as much as it cost anyone."""
    return await call.change(lambda state: changes.arrive(state, body.name), "arrive", body)


@operations.add("POST", TOURNAMENT + "/drop-outs", _may_organise)
async def drop_out(call: TournamentCall, body: PlayerOrder) -> TournamentView:
    """Someone is drawn no more, and is ranked below all who stay. A table that is playing goes on without them."""
    return await call.change(lambda state: changes.drop_out(state, body.name), "drop-out", body)


@operations.add("POST", TOURNAMENT + "/renames", _may_organise)
async def rename_player(call: TournamentCall, body: RenameOrder) -> TournamentView:
    """Mends a name. A table that is open keeps the old one."""
    return await call.change(lambda state: changes.rename(state, body.name, body.to), "rename", body)


@operations.add("GET", TOURNAMENT + "/export/{contents}.{format}", _may_look)
async def export_results(call: TournamentCall) -> Reply:
    """The `ranking` or all `games` as `csv` or `xlsx`, in the request's language."""
    name = call.path_as(_SheetName)
    call.spend(WORK)
    state, language = call.log.state, call.request.language

    def write() -> bytes:
        sheet = make_sheet(state, name.contents, lambda key, **facts: say(key, language, **facts))
        return write_sheet(sheet, name.format)

    data = await call.service.runtime.run_slow(write)
    return Reply(data, MEDIA_TYPES[name.format], file_name=f"{name.contents}.{name.format}")


def _settings(wishes: Wishes) -> Settings:
    return first_settings(SettingsChange(wishes.game, wishes.rules, wishes.house, wishes.dice))
