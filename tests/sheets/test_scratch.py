import io
import shutil
import tempfile

import openpyxl
import pytest

from dicecup.sheets import scratch
from dicecup.sheets.grid import Sheet
from dicecup.sheets.xlsx_file import write_xlsx

LONG = Sheet("Games", ["Loser"], [(f"Jürgen {number}",) for number in range(10_001)])


@pytest.fixture
def in_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(scratch, "IN_MEMORY", tmp_path)
    return tmp_path


def rows_of(data):
    return list(openpyxl.load_workbook(io.BytesIO(data), read_only=True).active.values)[1:]


def test_a_long_workbook_is_made_without_the_disk_and_leaves_nothing(in_memory, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(in_memory / "no disk"))
    assert rows_of(write_xlsx(LONG)) == LONG.rows
    assert not list(in_memory.iterdir())


def test_a_long_workbook_is_made_on_a_system_with_no_folder_in_memory(in_memory):
    in_memory.rmdir()
    assert rows_of(write_xlsx(LONG)) == LONG.rows


def test_the_folder_in_memory_is_never_filled(in_memory):
    assert scratch.scratch_folder(1) == in_memory
    assert scratch.scratch_folder(shutil.disk_usage(in_memory).free) is None
