"""Commit, then mix, then reveal."""

import hashlib

import pytest

from dicecup import read_record
from dicecup.table.fair import first_unfair_step
from tests.support.client import TableClient


@pytest.fixture
def table(server):
    return TableClient(server, "Joe", "Kim")


@pytest.mark.parametrize("ending", ["play", "abandon"])
def test_the_seed_is_committed_to_first_and_revealed_only_at_the_end(table, ending):
    commitment = table.get()["commitment"]
    table.join("Passer-by")
    for name, randomness in (("Kim", "bb"), ("Joe", "aa"), ("Passer-by", "cc")):
        table.do("shake", name, commitment=commitment, randomness=randomness * 16)
    table.do("leave", seat=3)
    assert table.start()["commitment"] == commitment
    table.do("roll", "Joe")
    seen = [str(table.get(path)) for path in ("", "/record", "/games/1/record", "/tab", "/faces", "/rounds")]
    view = table.play_out() if ending == "play" else table.do("abandon")
    record = read_record(table.get("/record"))
    assert not any(record.proof.seed in each for each in seen)
    assert hashlib.sha256(bytes.fromhex(record.proof.seed)).hexdigest() == record.proof.commitment == commitment
    assert record.proof.randomness == ("aa" * 16, "bb" * 16)
    assert first_unfair_step(record.game, record.proof) is None
    assert view["commitment"] != commitment
    table.start()
    assert read_record(table.get("/games/2/record")).proof.randomness == ()


def test_randomness_counts_only_for_the_commitment_that_the_phone_saw(table):
    commitment = table.get()["commitment"]
    assert table.send("shake", "Joe", commitment="00" * 32, randomness="aa").refusal == (409, "other-commitment")
    for bad in ("a", "AA", "aa\n", "aa" * 33):
        assert table.send("shake", "Joe", commitment=commitment, randomness=bad).refusal == (400, "bad-message")
    table.start()
    assert table.send("shake", "Joe", commitment=commitment, randomness="aa").refusal == (409, "other-commitment")


def test_face_counts_cover_every_virtual_die_of_the_table(table):
    table.start()
    table.play_out()
    table.start(first="Joe")
    table.do("roll", "Joe")
    games = (read_record(table.get(f"/games/{number}/record")).game for number in (1, 2))
    thrown = [face for game in games for step in game.steps for face in step.thrown]
    faces = table.get("/faces")
    assert faces["counts"] == [thrown.count(face) for face in range(1, 7)]
    assert faces["least"] < len(thrown) / 6 < faces["most"]
