import pytest

from dicecup.errors import Unknown
from dicecup.service.operations import OPERATIONS, find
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
