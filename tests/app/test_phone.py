"""The phone's own operations, with no browser."""

import asyncio
import base64
import json
from pathlib import Path

import msgspec
import pytest

from dicecup.app.phone.backup import operations as of_backups
from dicecup.app.phone.earlier_tables import operations as of_tables
from dicecup.service.call import Request
from tests.support.direct import QUICK, DirectClub, DirectTable
from tests.support.memory_store import MemoryStore
from tests.support.tournaments import DirectTournament, DrawnTable

RELEASED = Path(__file__).parents[1] / "released"
OPERATIONS = {each.signature.path: each for each in (*of_backups, *of_tables)}


class PhoneStore(MemoryStore):
    async def everything(self):
        return [entry for log in await self.logs() for entry in self._logs[log]]

    async def replace(self, logs):
        self._logs |= {log: [*fresh.entries] for log, fresh in logs.items()}
        self.announce(None)


@pytest.fixture
def new_phone(start_direct):
    return lambda: start_direct(PhoneStore(shared=True))


async def ask(phone, path, body=b"", /, **query):
    request = Request({}, query, lambda: asyncio.sleep(0, body), None)
    return json.loads((await OPERATIONS[path].perform(phone.service, request)).body)


async def backup_of(phone):
    return await ask(phone, "/app/backup", b'{"notes": {}}')


async def restore(phone, backup, /, **choices):
    """The report's parts that hold anything, with a subject as its name."""
    report = (await ask(phone, "/app/restore", msgspec.json.encode(backup), **choices))["report"]
    return {part: [each.get("name", each) for each in held] for part, held in report.items() if held}


def on(phone, table):
    return DirectTable(phone, table.code, table.keys["host"])


async def club_with_a_game(phone):
    club = await phone.club(**QUICK)
    table = await club.table("Anna", "Ben")
    await table.lose("Anna")
    return club, table


async def test_a_restore_says_what_is_new_what_is_brought_up_to_date_and_when_nothing_is(new_phone):
    old, new = new_phone(), new_phone()
    _, table = await club_with_a_game(old)
    await old.table("Cem", "Dora")
    first = await backup_of(old)
    assert await restore(new, first) == {"added": ["The Anchor", "Cem, Dora"]}
    assert await restore(new, first) == {}
    await table.lose("Ben")
    assert await restore(new, await backup_of(old)) == {"updated": ["The Anchor"]}
    assert await restore(new, first) == {}
    assert await new.store.everything() == await old.store.everything()


@pytest.mark.parametrize("side", ["phone", "file"])
async def test_a_club_and_its_tables_are_kept_or_replaced_together(new_phone, side):
    old, new = new_phone(), new_phone()
    club, table = await club_with_a_game(old)
    await restore(new, await backup_of(old))
    await table.lose("Ben")  # By itself, this table's log is only ahead in the backup.
    await old.table("Cem", "Dora")
    new.skip(60)
    own = await DirectClub(new, club.id, club.key, club.look_key).table("Anna", "Ben")
    for _ in range(2):
        await own.lose("Anna")
    backup, before, log = await backup_of(old), await new.store.everything(), f"club/{club.id}"

    assert (await restore(new, backup))["questions"] == [
        {
            "subject": {"log": log, "kind": "club", "name": "The Anchor"},
            "phone": {"games": 2, "bookings": 0},
            "file": {"games": 1, "bookings": 0},
        }
    ]
    assert await new.store.everything() == before
    outcome = {"phone": "kept", "file": "replaced"}[side]
    assert await restore(new, backup, **{side: log}) == {"added": ["Cem, Dora"], outcome: ["The Anchor"]}
    tally = await DirectClub(new, club.id, club.key, club.look_key).tally()
    has_own_table = f"table/{own.code}" in await new.store.logs()
    assert (tally, (await on(new, table).ask())["loser"], has_own_table) == {
        "phone": ({"Anna": (3, 3), "Ben": (3, 0)}, "Anna", True),
        "file": ({"Anna": (2, 1), "Ben": (2, 1)}, "Ben", False),
    }[side]


async def test_a_tournament_and_its_tables_go_together_too(new_phone):
    old, new = new_phone(), new_phone()
    cup = await DirectTournament.found(old)
    drawn = (await cup.do("draw"))["tables"]
    await restore(new, await backup_of(old))
    for phone, table in zip((old, new), drawn, strict=True):
        await DrawnTable(phone, table).sweep(table["players"][0])
    backup, before = await backup_of(old), await new.store.everything()
    (question,) = (await restore(new, backup))["questions"]
    assert (question["subject"]["name"], question["phone"]["games"], question["file"]["games"]) == ("The Cup", 1, 1)
    assert await restore(new, backup, phone=question["subject"]["log"]) == {"kept": ["The Cup"]}
    assert await new.store.everything() == before
    assert await restore(new, backup, file=question["subject"]["log"]) == {"replaced": ["The Cup"]}
    assert await new.store.everything() == await old.store.everything()


@pytest.mark.parametrize("body", [b"{", b"{}", b'{"event": {"type": "moved", "move": "fly"}, "at": 1}'])
async def test_any_damaged_entry_keeps_out_what_it_belongs_to_and_nothing_else(new_phone, body):
    old = new_phone()
    _, table = await club_with_a_game(old)
    await table.lose("Ben")
    await DirectTournament.found(old)
    lone = await old.table("Cem", "Dora")
    whole = await backup_of(old)
    for nth, entry in enumerate(whole["entries"]):
        new, entries = new_phone(), [*whole["entries"]]
        entries[nth] = entry | {"body": base64.b64encode(body).decode()}
        report = await restore(new, whole | {"entries": entries})
        logs = await new.store.logs()
        assert (len(report["damaged"]), entry["log"] in logs) == (1, False)
        assert (f"table/{lone.code}" in logs) == (entry["log"] != f"table/{lone.code}")
        assert not entry["log"].startswith("club/") or f"table/{table.code}" not in logs


async def test_a_backup_mends_a_log_that_is_damaged_on_the_phone(new_phone):
    phone = new_phone()
    club, _ = await club_with_a_game(phone)
    backup, log = await backup_of(phone), f"club/{club.id}"
    phone.store._logs[log][-1] = msgspec.structs.replace(phone.store._logs[log][-1], body=b"{")
    assert await restore(phone, backup, file=log) == {"replaced": ["The Anchor"]}
    assert (await club.tally())["Anna"] == (1, 1)


@pytest.mark.parametrize("file", sorted(RELEASED.glob("*/phone-backup.json")), ids=lambda file: file.parent.name)
async def test_a_released_backup_comes_in_whole(new_phone, file):
    phone, backup = new_phone(), json.loads(file.read_bytes())
    assert list(await restore(phone, backup)) == ["added"]
    assert len(await phone.store.everything()) == len(backup["entries"])


async def test_earlier_tables_have_the_day_of_play_and_none_is_deleted(new_phone):
    phone = new_phone()
    played, first = phone.now(), await phone.table("Anna", "Ben", **QUICK)
    await first.lose("Anna")
    phone.skip(3600)
    await phone.table("Cem")
    club, _ = await club_with_a_game(phone)
    await club.ask(method="DELETE")
    phone.skip(3600)
    await first.do("rename", seat=1, name="Annie")
    listed = [(each["names"], round(each["played"] - played, -2)) for each in await ask(phone, "/app/tables")]
    assert listed == [(["Cem"], 3600), (["Annie", "Ben"], 0)]
