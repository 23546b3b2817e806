"""What does not depend on a table or a club: the games, and whether the store works."""

from functools import partial

from msgspec import Struct

from dicecup.games.catalogue import KINDS, resolve_rules, rulebook
from dicecup.games.rules import CLASSIC, Rules
from dicecup.service.call import JSON, ApiCall, Reply
from dicecup.service.limits import PICTURES
from dicecup.service.operation import Operations
from dicecup.table.game_info import Games, Hands, Notations, all_games, hands_of, notation_of

operations = Operations()


class Health(Struct):
    ok: bool


class Preset(Struct):
    """Every other name in the query is a house rule."""

    rules: str = CLASSIC


@operations.add("GET", "/healthz")
async def health(call: ApiCall) -> Health:
    """200 while the store can be reached."""
    await call.service.store.ping()
    return Health(ok=True)


@operations.add("GET", "/api/games")
async def games(call: ApiCall) -> Games:
    """The games, their house rules and their presets."""
    return all_games()


@operations.add("GET", "/api/games/{game}/guide", answer=JSON)
async def guide(call: ApiCall) -> Reply:
    """Which texts and pictures the page's rule card and lesson have. Its form may change with the page."""
    return Reply(KINDS[rulebook(call.request.path["game"]).game].guide.read_bytes())


@operations.add("GET", "/api/games/{game}/hands")
async def hands(call: ApiCall, query: Preset) -> Hands:
    """The hands that can be thrown, best first, with an example each. Beside `rules`, the query takes house rules."""
    return await call.service.runtime.run_slow(partial(hands_of, _rules_asked_for(call, query)))


@operations.add("GET", "/api/games/{game}/notation")
async def notation(call: ApiCall, query: Preset) -> Notations:
    """How each hand is shown, and its keys on the keypad for real dice. The query is that of `hands`."""
    return await call.service.runtime.run_slow(partial(notation_of, _rules_asked_for(call, query)))


def _rules_asked_for(call: ApiCall, preset: Preset) -> Rules:
    call.spend(PICTURES)
    house = {name: value for name, value in call.request.query.items() if name != "rules"}
    return resolve_rules(call.request.path["game"], preset.rules, house)
