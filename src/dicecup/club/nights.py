"""A club's calendar: nights that run past midnight, seasons, and periods."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from dicecup.errors import DicecupError

NIGHT_ENDS = timedelta(hours=6)
YEARS = range(1900, 3000)


def night_of(clock: datetime) -> date:
    """The night that a time on the bar's clock belongs to, named after the day on which it began."""
    return (clock.replace(tzinfo=None) - NIGHT_ENDS).date()


def night_at(at: float, zone: str) -> date:
    return night_of(datetime.fromtimestamp(at, ZoneInfo(zone)))


def end_of(night: date, zone: str) -> float:
    return (datetime.combine(night + timedelta(days=1), time(), ZoneInfo(zone)) + NIGHT_ENDS).timestamp()


def next_month(day: date) -> date:
    return (day.replace(day=1) + timedelta(days=31)).replace(day=1)


def check_zone(zone: str) -> None:
    if zone not in _zones():
        raise DicecupError("club-zone", zone=zone)


@cache
def _zones() -> set[str]:
    # "localtime" is a different zone on each machine that serves the club.
    return available_timezones() - {"localtime"}


@dataclass(frozen=True, slots=True)
class Period:
    """The nights from the first to the last, both included."""

    first: date = date.min
    last: date = date.max

    def __post_init__(self) -> None:
        if self.first > self.last:
            raise DicecupError("period-backwards")

    def __contains__(self, night: date) -> bool:
        return self.first <= night <= self.last


def season(year: int, start_month: int) -> Period:
    """The twelve months that begin in this year."""
    return Period(date(year, start_month, 1), date(year + 1, start_month, 1) - timedelta(days=1))


def season_year(night: date, start_month: int) -> int:
    return night.year if night.month >= start_month else night.year - 1


def season_name(year: int, start_month: int) -> str:
    return str(year) if start_month == 1 else f"{year}/{(year + 1) % 100:02}"


def read_night(text: str) -> date:
    try:
        night = date.fromisoformat(text)
    except ValueError:
        night = date.min
    if night.year not in YEARS:
        raise DicecupError("period-date", value=text)
    return night


def read_period(first: str | None, last: str | None) -> Period:
    return Period(read_night(first) if first else date.min, read_night(last) if last else date.max)
