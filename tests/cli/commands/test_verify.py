import re

import pytest

from tests.support.client import TableClient
from tests.support.server import ThreadServer
from tests.support.terminal import dicecup


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    """A server's records: a finished game, an abandoned one, one under way, and one of real dice."""
    server = ThreadServer(tmp_path_factory.mktemp("night") / "dicecup.db")
    table = TableClient(server, "Anna", "Ben", game="schock", rules="stammtisch", house={"tokens": 3})
    table.do("shake", "Anna", commitment=table.get()["commitment"], randomness="c0ffee")
    table.start()
    table.play_out()
    table.start(first="Ben")
    table.do("roll", "Ben")
    table.do("abandon")
    table.start()
    real = TableClient(server, "Joe", "Kim", dice="real")
    real.start()
    records = [*(table.get(f"/games/{number}/record") for number in (1, 2, 3)), real.get("/record")]
    server.stop()
    return dict(zip(["finished", "abandoned", "running", "real"], records, strict=True))


def verify(record, *arguments):
    return dicecup("verify", "-", *arguments, typed=record)


def commitment_of(record):
    return re.search(r"commitment = (\w+)", record)[1]


@pytest.mark.parametrize(("which", "status"), [("finished", 0), ("abandoned", 0), ("running", 3), ("real", 3)])
def test_the_exit_status_says_what_could_be_checked(night, which, status):
    assert verify(night[which]).status == status


def test_a_whole_night_is_checked_against_the_commitment_that_a_phone_saw(night):
    whole = "\n".join(night.values())
    assert verify(whole).status == 0
    assert verify(whole, "--commitment", commitment_of(night["abandoned"]).upper()).status == 0
    assert verify(whole, "--commitment", commitment_of(night["running"])).status == 3
    assert verify(whole, "--commitment", "0" * 64).status == 1
    assert verify(night["real"], "--commitment", "0" * 64).status == 3
    assert verify(whole, "--commitment", "abc").status == 2


def test_changing_any_die_fails(night):
    record = night["finished"]
    statuses = set()
    for throw in re.finditer(r"(?:(?<=: )|(?<=, )|(?<=lifts ))[1-6]+", record):
        for place in range(*throw.span()):
            result = verify(record[:place] + str(int(record[place]) % 6 + 1) + record[place + 1 :])
            statuses.add(result.status)
            if result.status == 1:
                assert f"line {record.count(chr(10), 0, place) + 1} " in result.out
    # A changed die often makes a later line illegal, too.
    assert statuses == {1, 2}


@pytest.mark.parametrize(("old", "new"), [("c0ffee", "c0ffef"), (r"seed = \w+", "seed = " + "0" * 64)])
def test_changed_randomness_or_another_seed_fails(night, old, new):
    assert verify(re.sub(old, new, night["finished"])).status == 1


def test_a_call_cannot_hide_a_throw(night):
    assert verify(re.sub(r"Ben: .*", "Ben: schock-aus in 1", night["abandoned"])).status == 1
