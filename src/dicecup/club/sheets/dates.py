"""Dates as people and spreadsheets write them, in English and German."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from dicecup.club.nights import YEARS, night_of
from dicecup.club.sheets.grid import Cell, shown, text_of
from dicecup.errors import DicecupError

DateOrder = Literal["day-first", "month-first"]

_MONTH_NAMES = (
    "january januar jänner", "february februar feber", "march märz maerz mrz", "april", "may mai", "june juni",
    "july juli", "august", "september", "october oktober", "november", "december dezember",
)  # fmt: skip
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, len(name))
}
_WEEKDAY = r"(?:mo|tu|we|th|fr|sa|su|di|mi|do|so)[a-z]*\.?"
_FILLER = re.compile(rf"^{_WEEKDAY},? *(?:(?:den|der|the) )?|,? \(?{_WEEKDAY}\)?$|(?<=\d)(?:st|nd|rd|th)\b(?: of)?")
_CLOCK = r"(\d\d?)[:.](\d\d)(?::\d\d(?:[.,]\d+)?)? ?(?:([ap])\.?m\.?|uhr|h)?"
_TIME_OF_DAY = re.compile(rf"(?:(?<=\d)t|,? (?:um |at )?)(?=\d\d?:|\d\d?\.\d\d uhr){_CLOCK} ?(z|utc|[+-]\d\d:?\d\d)?$")
_YEAR_FIRST = re.compile(r"(\d{4})[-/. ]+(\d\d?|[a-zä]+)[-/. ]+(\d\d?)\.?|(\d{4})(\d\d)(\d\d)")
_DOTTED = re.compile(r"(\d\d?)\. ?(\d\d?)\. ?(\d{4}|\d\d)\.?")
# 26-01-15 is left out: its year could be at either end.
_EITHER_WAY = re.compile(r"(\d\d?) ?(?:/|-(?=.*\d{4})) ?(\d\d?) ?[/-] ?(\d{4}|\d\d)")
_DAY_AND_NAME = re.compile(r"(\d\d?)[-/. ]*([a-zä]+)[-/., ']*(\d{4}|\d\d)")
_NAME_AND_DAY = re.compile(r"([a-zä]+)[-/. ]*(\d\d?)[-/., ']+(\d{4}|\d\d)")
# Days since Excel's epoch, for the years 1954 to 2119: a smaller number is more likely a count or a year.
_SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")
_EPOCH = datetime(1899, 12, 30)


class DateReader:
    """Reads one file's dates. Whether 03/04 is in March is settled by `order`, or else by the file's other dates."""

    def __init__(self, cells: Iterable[Cell], order: DateOrder | None, zone: str) -> None:
        self._zone = ZoneInfo(zone)
        days = [_split(cell)[0] for cell in set(cells) if isinstance(cell, str)]
        self._order = order or _order_shown_by(days, _EITHER_WAY)
        # Those who write dots put the day first, unless their dates show otherwise.
        self._dots_order = _order_shown_by(days, _DOTTED) or "day-first"
        self._nights: dict[tuple[Cell, Cell], date] = {}

    def night(self, day: Cell, clock: Cell = None) -> date:
        if (day, clock) not in self._nights:
            self._nights[day, clock] = self._night(day, clock)
        return self._nights[day, clock]

    def _night(self, day: Cell, clock: Cell) -> date:
        if not text_of(day):
            raise DicecupError("sheet-date-missing")
        try:
            moment = self._moment(day)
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

    def _moment(self, cell: Cell) -> datetime:
        if isinstance(cell, date):
            return cell if isinstance(cell, datetime) else datetime.combine(cell, time.min)
        text, clock = _split(text_of(cell))
        if _SERIAL.fullmatch(text):
            return _EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
        moment = datetime.combine(self._day(text, cell), _clock_time(clock) if clock else time.min)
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
        if match := _DOTTED.fullmatch(text):
            return _in_order(match, self._dots_order)
        if match := _EITHER_WAY.fullmatch(text):
            order = self._order or _order_shown_by([text], _EITHER_WAY)
            if order is None and _in_order(match, "day-first") != _in_order(match, "month-first"):
                raise DicecupError("sheet-date-ambiguous", value=shown(cell))
            return _in_order(match, order or "day-first")
        raise ValueError(text)


def _split(text: str) -> tuple[str, re.Match[str] | None]:
    """The day without its weekday and its "th", and the time of day if there is one."""
    text = " ".join(unicodedata.normalize("NFKC", text[:80]).lower().replace("–", "-").split())
    clock = _TIME_OF_DAY.search(text)
    return _FILLER.sub("", text[: clock.start()] if clock else text), clock


def _order_shown_by(days: list[str], spelling: re.Pattern[str]) -> DateOrder | None:
    """None if no date of that spelling has a number over 12, or if they disagree."""
    numbers = [(int(match[1]), int(match[2])) for day in days if (match := spelling.fullmatch(day))]
    day_first = any(first > 12 >= second for first, second in numbers)
    month_first = any(second > 12 >= first for first, second in numbers)
    return None if day_first == month_first else "day-first" if day_first else "month-first"


def _in_order(match: re.Match[str], order: DateOrder) -> date:
    return _date(match[3], match[2], match[1]) if order == "day-first" else _date(match[3], match[1], match[2])


def _date(year: str, month: str, day: str) -> date:
    century = 0 if len(year) > 2 else 2000 if int(year) < 69 else 1900
    return date(century + int(year), int(month) if month.isdigit() else _MONTHS[month], int(day))


def _clock_time(clock: re.Match[str]) -> time:
    hour = int(clock[1])
    if clock[3]:
        hour = hour % 12 + (12 if clock[3] == "p" else 0)
    return time(hour, int(clock[2]))


def _time_of(cell: Cell) -> time:
    """A cell of the time column."""
    if isinstance(cell, time | datetime):
        return time(cell.hour, cell.minute)
    text = text_of(cell).lower()
    try:
        if clock := re.fullmatch(_CLOCK, text):
            return _clock_time(clock)
        if hour := re.fullmatch(r"(\d\d?) ?(?:([ap])\.?m\.?|uhr|h)", text):
            return _time_of(f"{hour[1]}:00{hour[2] + 'm' if hour[2] else ''}")
    except ValueError:
        pass
    raise DicecupError("sheet-time", value=shown(cell))
