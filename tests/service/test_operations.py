import re

import msgspec
import pytest

from dicecup.errors import DicecupError, Unknown
from dicecup.service.messages import parse
from dicecup.service.operations import OPERATIONS, find
from dicecup.words import LANGUAGES, explain
from tests.support.direct import Refused


def test_each_operation_is_found_by_its_own_path_and_described():
    for operation in OPERATIONS:
        signature = operation.signature
        path = signature.path.replace(":[0-9]+", "").format_map(dict.fromkeys(operation.pattern.groupindex, "7"))
        assert find(signature.method, path)[0] is operation
        assert signature.description


@pytest.mark.parametrize(("method", "path"), [("PUT", "/api/games"), ("GET", "/api/clubs/1/export/clubxjson")])
def test_anything_else_is_no_route(method, path):
    with pytest.raises(Unknown, match="no-such-route"):
        find(method, path)


async def test_a_body_and_a_query_are_checked_against_the_handlers_types(direct):
    with pytest.raises(Refused, match="400 bad-message"):
        await direct.ask("/api/tables", {"game": "schock", "colour": "red"})
    with pytest.raises(Refused, match="400 club-query"):
        await (await direct.club()).ask("/results?count=many")
    hands = (await direct.ask("/api/games/schock/hands?rules=stammtisch&jule=on"))["hands"]
    assert [each["hand"] for each in hands[:2]] == ["schock-aus", "jule"]


@pytest.mark.parametrize(
    ("path", "body", "says"),
    [
        ("/moves", {"id": "1"}, "„move“ fehlt."),
        ("/moves", {"id": "", "move": "roll"}, "„id“ darf nicht leer sein."),
        ("/moves", {"id": "1" * 201, "move": "roll"}, "„id“ darf höchstens 200 Zeichen haben."),
        ("/moves", {"id": "1", "move": "roll", "dice": [1] * 33}, "„dice“ darf höchstens 32 Einträge haben."),
        ("/moves", {"id": "1", "move": "roll", "dice": ["six"]}, "Prüf den Wert von „dice[0]“."),
        ("/moves", {"id": "1", "move": "set", "settings": {"a\n": 1}}, "Ein Feld „settings.a“ gibt es hier nicht."),
        ("/seats", {"bot": "godlike"}, "Prüf den Wert von „bot“."),
        ("/seats", [], "Schick ein vollständiges JSON-Objekt in UTF-8."),
        ("/seats", b'{"name": "\xff', "Schick ein vollständiges JSON-Objekt in UTF-8."),
    ],
)
async def test_a_wrong_message_is_refused_in_the_readers_language(direct, path, body, says):
    with pytest.raises(Refused, match="400 bad-message") as refused:
        await direct.ask(f"/api/tables/{(await direct.table()).code}{path}", body, language="de")
    assert refused.value.__notes__ == [f"Das lässt sich so nicht verwenden. {says}"]


@pytest.mark.parametrize(
    ("path", "body", "method", "says"),
    [
        ("/results?skip=-1", None, None, "“skip” must be at least 0."),
        ("", {"season_start": 13}, "PATCH", "“season_start” can be at most 12."),
        ("/import?choices=%7B", b"Loser", None, "Send a whole JSON object, in UTF-8."),
    ],
)
async def test_a_wrong_number_or_query_names_its_cause(direct, path, body, method, says):
    with pytest.raises(Refused) as refused:
        await (await direct.club()).ask(path, body, method)
    assert refused.value.__notes__[0].endswith(says)


def test_no_field_of_any_route_is_refused_in_the_validators_words():
    kinds = {operation.signature.body for operation in OPERATIONS}
    refusals = []
    for kind in (kind for kind in kinds if isinstance(kind, type)):
        for field in msgspec.structs.fields(kind):
            for value in None, -1, 10**30, 0.5, "", "x" * 999, [[]] * 999, {"": []}:
                try:
                    parse(msgspec.json.encode({field.encode_name: value}), kind)
                except DicecupError as error:
                    refusals += [f"{explain(error, language)} {error.facts}" for language in LANGUAGES]
    assert len(refusals) > 500
    assert [text for text in refusals if re.search(r"`|\$|Expected|Invalid|Object|bad-message", text)] == []
