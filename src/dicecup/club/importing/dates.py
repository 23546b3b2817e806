"""Dates as people and spreadsheets write them, in English and German."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from itertools import pairwise
from zoneinfo import ZoneInfo

from dicecup.club.importing.proposal import DateOrder
from dicecup.club.nights import YEARS, night_of
from dicecup.errors import DicecupError
from dicecup.sheets.grid import Cell, shown, text_of

_MONTH_NAMES = (
    "january januar jänner", "february februar feber", "march märz maerz mrz", "april", "may mai", "june juni",
    "july juli", "august", "september", "october oktober", "november", "december dezember",
)  # fmt: skip
MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, len(name))
}
_WEEKDAY = r"(?:mo|tu|we|th|fr|sa|su|di|mi|do|so)[a-z]*\.?"
_FILLER = re.compile(rf"^{_WEEKDAY},? *(?:(?:den|der|the) )?|,? \(?{_WEEKDAY}\)?$|(?<=\d)(?:st|nd|rd|th)\b(?: of)?")
_CLOCK = r"(\d\d?)[:.](\d\d)(?::\d\d(?:[.,]\d+)?)? ?(?:([ap]\.? ?m|vorm|nachm)\.?|uhr|h)?"
# A form names the zone of its owner, whose clock is the bar's. A program's UTC or bare offset may be anybody's.
_ZONE = (
    r"(?:(z|utc|gmt|[+-]\d\d:?\d\d)|(?:gmt|utc) ?[+-]\d\d?(?::?\d\d)?|[a-z]{1,3}[tz]|\([a-z ]{2,30}\)|[a-z]+/[a-z_]+)"
)
_TIME_OF_DAY = re.compile(rf"(?:(?<=\d)t|,? (?:um |at |- )?)(?=\d\d?:|\d\d?\.\d\d uhr){_CLOCK} ?{_ZONE}?$")
_YEAR_FIRST = re.compile(r"(\d{4})[-/. ]+(\d\d?|[a-zä]+)[-/. ]+(\d\d?)\.?|(\d{4})(\d\d)(\d\d)")
_DOTTED = re.compile(r"(\d\d?)\. ?(\d\d?)\. ?(\d{4}|\d\d)\.?")
# 26-01-15 is left out: its year could be at either end.
_EITHER_WAY = re.compile(r"(\d\d?) ?(?:/|-(?=.*\d{4})) ?(\d\d?) ?[/-] ?(\d{4}|\d\d)")
_DAY_AND_NAME = re.compile(r"(\d\d?)[-/. ]*([a-zä]+)[-/., ']*(\d{4}|\d\d)")
_NAME_AND_DAY = re.compile(r"([a-zä]+)[-/. ]*(\d\d?)[-/., ']+(\d{4}|\d\d)")
_NO_YEAR = re.compile(r"\d\d?\. ?\d\d?\.|\d\d?/\d\d?|\d\d?[-. ]*([a-zä]+)\.?|([a-zä]+)\.? \d\d?")
_DATE_IN_TEXT = re.compile(r"\b(?:\d{1,4}[-./_]){2}\d{1,4}\b|\b\d\d?\.? [^\W\d]{3,9} \d{4}\b|\b\d\d?\.\d\d?\.(?!\d)")
_WHOLE_DATE = re.compile(r"\d{4}")
_DAY_AND_CLOCK = re.compile(r"^([\d./-]{8,10}) \d\d?:\d\d(?::\d\d)?$")
_YEAR_IN_TEXT = re.compile(r"(?<![\d/-])(?:19|20)\d\d(?![\d/-])")
# Days since Excel's epoch, for the years 1954 to 2119: a smaller number is more likely a count or a year.
_SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")
_LEAP_YEAR = 2000
_ORDERS: tuple[DateOrder, DateOrder] = ("day-first", "month-first")
_EPOCH = datetime(1899, 12, 30)


def looks_like_date(cell: Cell) -> bool:
    """By its form alone: the day may not exist, and the year may be missing. No plain number does."""
    if not isinstance(cell, str):
        return isinstance(cell, date)
    if not any(map(str.isdigit, cell[:40])):
        return False
    text = _split(cell)[0]
    for spelling in (_YEAR_FIRST, _DOTTED, _EITHER_WAY, _DAY_AND_NAME, _NAME_AND_DAY, _NO_YEAR):
        if match := spelling.fullmatch(text):
            return not text.isdigit() and all(part.isdigit() or part in MONTHS for part in match.groups() if part)
    return False


def is_a_date(cell: Cell) -> bool:
    """Where one is expected, it may be a number too: as a spreadsheet counts days, or as 20260131."""
    text = text_of(cell)
    return looks_like_date(cell) or bool(_SERIAL.fullmatch(text)) or (len(text) == 8 and text.isdigit())


def night_in(heading: Cell) -> Cell:
    """The date over a column. A month stands for its first day."""
    month = re.fullmatch(r"([a-zä]+)\.?(?: (\d{4}))?", text_of(heading).lower())
    if month and month[1] in MONTHS:
        return f"1 {month[0]}"
    return heading if is_a_date(heading) else date_in(heading)


def date_in(title: Cell) -> Cell:
    """The date in a sheet's name or a title, such as "Abend 15.01.2026", if there is just one."""
    if looks_like_date(title):
        return title
    found = [
        day for text in _DATE_IN_TEXT.findall(text_of(title)[:200]) if looks_like_date(day := text.replace("_", "-"))
    ]
    return found[0] if len(found) == 1 else None


def year_in(title: Cell) -> int | None:
    """None for a season such as 2025/26, whose dates are in either."""
    years = set(_YEAR_IN_TEXT.findall(text_of(title)[:200]))
    return int(years.pop()) if len(years) == 1 else None


class DateReader:
    """Reads one file's dates. Whether 03/04 is in March is settled by `order`, or else by the file's other dates.

    `cells` are in the file's order. If a spreadsheet seems to have swapped days and months, `typed` is the order of
    the dates that it left as text; to choose that order turns the others back.
    """

    def __init__(self, cells: Sequence[Cell], order: DateOrder | None, zone: str) -> None:
        self._zone = ZoneInfo(zone)
        # A form's timestamps all differ, and only their days matter here.
        texts = {_DAY_AND_CLOCK.sub(r"\1", cell[:80]) for cell in cells if isinstance(cell, str)}
        days = list({_with_year(_split(text)[0], _LEAP_YEAR) for text in texts})
        evident = _order_shown_by(days, _EITHER_WAY)
        # Those who write dots put the day first. It takes more than a slip of the finger to show otherwise.
        is_turned = order != "day-first" and _order_shown_by(days, _DOTTED, 1 if order else 2) == "month-first"
        self._orders: dict[re.Pattern[str], DateOrder | None] = {_EITHER_WAY: evident, _DOTTED: _ORDERS[is_turned]}
        self._turns = False
        self.typed = evident if evident and self._suggests_swap(cells) else None
        self._orders[_EITHER_WAY], self._turns = self.typed or order or evident, bool(order) and order == self.typed

    def _suggests_swap(self, cells: Sequence[Cell]) -> bool:
        """No real date has a day past 12, and turning them does not scatter the rows over the year."""
        real = [cell for cell in cells if isinstance(cell, date)]
        if all(day.day == day.month for day in real) or any(day.day > 12 for day in real):
            return False
        days: list[tuple[date, date]] = []
        for cell in cells:
            with suppress(DicecupError):
                day = self.night(cell)
                days.append((day, swapped(day) if isinstance(cell, date) and day.day <= 12 else day))
        as_read, turned = (sum(abs(b[n] - a[n]).days for a, b in pairwise(days)) for n in (0, 1))
        return turned <= 1.5 * as_read

    def night(self, day: Cell, clock: Cell = None, year: int | None = None) -> date:
        """`year` is for a date that has none."""
        if not text_of(day):
            raise DicecupError("sheet-date-missing")
        try:
            moment = self._moment(day, year)
        except (ValueError, KeyError, OverflowError):
            moment = datetime.min
        if moment.year not in YEARS:
            raise DicecupError("sheet-date", value=shown(day))
        if text_of(clock):
            return night_of(datetime.combine(moment.date(), _time_of(clock)))
        # Spreadsheets keep a plain date as its midnight.
        if moment.time() == time.min:
            return moment.date()
        return night_of(moment.astimezone(self._zone) if moment.tzinfo else moment)

    def _moment(self, cell: Cell, year: int | None) -> datetime:
        if isinstance(cell, date):
            cell = swapped(cell) if self._turns else cell
            return cell if isinstance(cell, datetime) else datetime.combine(cell, time.min)
        text, clock = _split(text_of(cell))
        if _SERIAL.fullmatch(text):
            return _EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
        moment = datetime.combine(self._day(_with_year(text, year), cell), _clock_time(clock) if clock else time.min)
        if clock and clock[4]:
            return datetime.fromisoformat(moment.isoformat() + ("Z" if clock[4].isalpha() else clock[4]))
        return moment

    def _day(self, text: str, cell: Cell) -> date:
        if match := _YEAR_FIRST.fullmatch(text):
            return _date(*filter(None, match.groups()))
        if match := _DAY_AND_NAME.fullmatch(text):
            return _date(match[3], match[2], match[1])
        if match := _NAME_AND_DAY.fullmatch(text):
            return _date(match[3], match[1], match[2])
        for spelling, order in self._orders.items():
            if match := spelling.fullmatch(text):
                own = _order_shown_by([text], spelling)
                if order and own not in (None, order):
                    raise DicecupError(
                        f"sheet-date-{'turned' if spelling is _DOTTED else 'other-order'}", value=shown(cell)
                    )
                if not (order or own) and _date(match[3], match[2], match[1]).day != int(match[2]):
                    raise DicecupError("sheet-date-ambiguous", value=shown(cell))
                return _date(match[3], *(match.group(1, 2) if (order or own) == "month-first" else match.group(2, 1)))
        raise ValueError(text)


def swapped(day: date) -> date:
    return day.replace(month=day.day, day=day.month)


@lru_cache(maxsize=64)
def _split(text: str) -> tuple[str, re.Match[str] | None]:
    """The day without its weekday and its "th", and the time of day if there is one."""
    text = " ".join(unicodedata.normalize("NFKC", text[:80]).lower().replace("–", "-").split())
    clock = _TIME_OF_DAY.search(text)
    return _FILLER.sub("", text[: clock.start()] if clock else text), clock


def lacks_year(cell: Cell) -> bool:
    if not isinstance(cell, str) or _WHOLE_DATE.search(cell):
        return False
    return bool(_NO_YEAR.fullmatch(_split(cell)[0])) and looks_like_date(cell)


def _with_year(text: str, year: int | None) -> str:
    if year is None or not _NO_YEAR.fullmatch(text):
        return text
    return f"{text}/{year}" if "/" in text else f"{text} {year}"


def _order_shown_by(days: list[str], spelling: re.Pattern[str], fewest: int = 1) -> DateOrder | None:
    """None if too few dates of that spelling have a number over 12, or if they disagree."""
    numbers = [(int(match[1]), int(match[2])) for day in days if (match := spelling.fullmatch(day))]
    clues = [_ORDERS[second > 12] for first, second in numbers if (first > 12) != (second > 12)]
    return clues[0] if len(set(clues)) == 1 and len(clues) >= fewest else None


def _date(year: str, month: str, day: str) -> date:
    century = 0 if len(year) > 2 else 2000 if int(year) < 69 else 1900
    return date(century + int(year), int(month) if month.isdigit() else MONTHS[month], int(day))


def _clock_time(clock: re.Match[str]) -> time:
    hour = int(clock[1])
    if clock[3]:
        hour = hour % 12 + (12 if clock[3][0] in "pn" else 0)
    return time(hour, int(clock[2]))


def _time_of(cell: Cell) -> time:
    """A cell of the time column, which may be an hour alone."""
    text = re.sub(r"^(\d\d?) ?(?=[ap]\.?m|uhr|h$)", r"\1:00", text_of(cell).lower())
    with suppress(ValueError):
        if clock := re.fullmatch(f"{_CLOCK} ?{_ZONE}?", " ".join(text[:80].split())) or _split(text)[1]:
            return _clock_time(clock)
    raise DicecupError("sheet-time", value=shown(cell))
