"""The two promises: what a release offered keeps working, and what it stored opens whole."""

import json
import re
import shutil
from pathlib import Path

import pytest

from dicecup import read_records, verdict
from dicecup.store.address import is_postgres
from tests.released.freeze import KEY, start_frozen
from tests.released.postgres_dump import DUMPS
from tests.released.surface import public_surface
from tests.support.client import ask, ok
from tests.support.clubs import Book
from tests.support.postgres import db, execute  # noqa: F401
from tests.support.terminal import dicecup

RELEASES = [path.parent for path in sorted(Path(__file__).parent.glob("*/store.db"))]
# The fields that the changelog names as removed: a route, and the way to the field in its answer.
REMOVED = [
    ("/api/tables/[^/]+", "game.board"),
    ("/api/tables/[^/]+", "game.last_round.before"),
    ("/api/tables/[^/]+", "game.last_round.board"),
    ("/api/tables/[^/]+/rounds", "rounds.before"),
    ("/api/tables/[^/]+/rounds", "rounds.board"),
    ("/api/clubs/[^/]+", "table"),
    ("/api/clubs/[^/]+/standings", "unread"),
]


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def expected(release):
    return expected_of(release)


@pytest.fixture
def server(release, db):  # noqa: F811
    if is_postgres(db):
        execute(db, (DUMPS / f"{release.name}.sql").read_bytes())
    else:
        shutil.copy(release / "store.db", db)
    server = start_frozen(db)
    yield server
    server.stop()


def expected_of(release):
    """What the release answered, but for the fields that were removed since."""
    expected = json.loads((release / "expected.json").read_text("utf-8"))
    for path, answer in expected["answers"].items():
        for route, field in REMOVED:
            if re.fullmatch(route, path):
                remove(answer, *field.split("."))
    return expected


def remove(value, name, *inner):
    if isinstance(value, list):
        for each in value:
            remove(each, name, *inner)
    elif value and inner:
        remove(value.get(name), *inner)
    elif value:
        value.pop(name, None)


def as_far_as(now, then):
    """Today's answer without the fields that were added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_far_as(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


def what_moves(export):
    """Each club numbers its games and their revisions itself, and has its own history of imports."""
    games = [
        {field: value for field, value in game.items() if field not in ("id", "revision", "deeds")}
        | {part: export[f"{part}s"].get(str(game["id"])) for part in ("record", "review")}
        for game in export["results"]
    ]
    return {"games": games} | {part: export[part] for part in ("bookings", "closed", "former_names")}


def test_there_is_a_release():
    assert RELEASES


def test_all_that_was_public_still_is(release, server):
    assert set((release / "public.txt").read_text("utf-8").splitlines()) - set(public_surface(server)) == set()


def test_the_store_opens_whole(release, server, expected):
    answers = {path: ok(ask(server.url + path, key=KEY)) for path in expected["answers"]}
    for path in (path for path in answers if re.fullmatch("/api/clubs/[^/]+", path)):
        # Reading the halves of 1.0.0's games is a change, and is made as the club opens.
        answers[path]["version"] -= release.name == "1.0.0"
    assert as_far_as(answers, expected["answers"]) == expected["answers"]
    records = b"\n".join(ok(ask(f"{server.url}{table}/record")) for table in expected["tables"])
    assert list(read_records(records)) == list(read_records((release / "records.txt").read_bytes()))


def test_its_keys_and_ids_still_count_and_its_game_goes_on(server, expected):
    table = expected["tables"][0]
    view = expected["answers"][table]

    def send(**command):
        return ok(ask(f"{server.url}{table}/moves", command | {"version": view["version"]}, KEY))["version"]

    assert send(id="the last move", move="roll") == view["version"]
    assert send(id="a new move", move=view["legal"][-1]) == view["version"] + 1


@pytest.mark.parametrize("export", sorted(Path(__file__).parent.glob("*/club.json")), ids=lambda file: file.parent.name)
def test_a_released_export_of_a_club_restores_it(export):
    club = Book()
    club.restore(export.read_bytes())
    kept, again = (what_moves(json.loads(file)) for file in (export.read_bytes(), club.export()))
    assert any(game["record"] and game["review"] for game in kept["games"])
    assert as_far_as(again, kept) == kept


def test_its_records_give_the_same_verdicts_and_their_dice_verify(release, expected):
    verdicts = [verdict(record.game) for record in read_records((release / "records.txt").read_bytes())]
    assert as_far_as(verdicts, expected["verdicts"]) == expected["verdicts"]
    assert dicecup("verify", release / "records.txt").status == 0
