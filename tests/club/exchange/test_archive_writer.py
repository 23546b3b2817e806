from pathlib import Path

import pytest
from msgspec import json

from dicecup.club.exchange import archive_writer
from dicecup.club.exchange.archive_file import read_archive

EXPORT = Path(__file__).parents[2] / "released" / "1.1.0" / "club.json"


@pytest.mark.parametrize("at_once", [1, 2, 1_000])
def test_it_writes_what_one_call_would(monkeypatch, at_once):
    monkeypatch.setattr(archive_writer, "_ITEMS_AT_ONCE", at_once)
    archive = read_archive(EXPORT.read_bytes())
    assert archive_writer.write_archive(archive) == json.encode(archive)
