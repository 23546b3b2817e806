"""A club that is too large to upload moves with the command."""

import json

import pytest

from dicecup.cli import club_work
from dicecup.sheets.grid import MAX_FILE_BYTES
from tests.support.terminal import dicecup


@pytest.mark.slow
@pytest.mark.parametrize("largest_upload", [MAX_FILE_BYTES, 2 * MAX_FILE_BYTES])
def test_an_export_may_be_larger_than_a_sheet_or_an_upload(tmp_path, monkeypatch, largest_upload):
    monkeypatch.setattr(club_work, "MAX_UPLOAD_BYTES", largest_upload)

    def club(*arguments):
        answer = dicecup("club", *map(str, arguments), "--db", str(tmp_path / "db"))
        assert answer.status == 0, answer.err
        return answer.out

    sheet, everything = tmp_path / "old.csv", tmp_path / "club.json"
    sheet.write_text("date,loser,players\n2026-01-15,Anna,Anna/Ben\n")
    club("import", "Here", sheet, "--yes")
    club("export", "Here", everything)
    everything.write_bytes(everything.read_bytes().ljust(MAX_FILE_BYTES + 1))
    club("import", "There", everything, "--yes")
    assert json.loads(club("standings", "There", "--json")) == json.loads(club("standings", "Here", "--json"))
