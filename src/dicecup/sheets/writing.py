"""A sheet as a file."""

from typing import Literal

from dicecup.sheets.csv_file import write_csv
from dicecup.sheets.grid import Sheet

Format = Literal["xlsx", "csv"]
MEDIA_TYPES: dict[Format, str] = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def write_sheet(sheet: Sheet, file_format: Format) -> bytes:
    if file_format == "csv":
        return write_csv(sheet)
    from dicecup.sheets.xlsx_file import write_xlsx  # slow to import

    return write_xlsx(sheet)
