from datetime import date, datetime, time

import pytest

from dicecup.club.importing.dates import DateReader
from dicecup.errors import DicecupError


def night(cell, *others, order=None, clock=None):
    return DateReader([cell, *others], order, "Europe/Berlin").night(cell, clock)


@pytest.mark.parametrize(
    "cell",
    [
        *("2026-03-14", "2026/3/14", "2026.03.14", "20260314", "2026-Mar-14", " 2026-03-14 ", "２０２６-０３-１４"),
        *("14.03.2026", "14.3.26", "14. 3. 2026", "14/03/2026", "3/14/2026", "3/14/26", "14-03-2026", "03-14-2026"),
        *("14 Mar 2026", "14-Mar-26", "March 14, 2026", "Mar. 14th 2026", "14th of March, 2026", "14MAR2026"),
        *("14. März 2026", "14. Mrz 26", "14. Ma\u0308rz 2026", "Sa., 14.03.2026", "Samstag, den 14. März 2026"),
        *("Saturday, March 14, 2026", "Sat 14/03/2026", "14.03.2026 (Sa)", "46095", 46095, 46095.0, "46095,875"),
        *(date(2026, 3, 14), datetime(2026, 3, 14), "2026-03-14 00:00:00", "2026-03-14T00:00:00Z"),
        # The same night, before and after midnight.
        *("2026-03-14 21:30", "14.03.2026, 21.30 Uhr", "3/14/2026 9:30:00 PM", "3/15/2026 12:10 AM", 46096.04),
        *(datetime(2026, 3, 15, 1, 30), "15.03.2026 05:59", "2026-03-15T04:30:00.123Z", "2026-03-15T12:00+09:00"),
    ],
)
def test_the_usual_spellings(cell):
    assert night(cell) == date(2026, 3, 14)


@pytest.mark.parametrize("clock", ["0:30", "00:00", "00:30:00", "1 am", "2 Uhr", "1.15", time(0, 30)])
def test_a_column_of_times_puts_the_small_hours_in_the_night_before(clock):
    assert night("15.03.2026", clock=clock) == date(2026, 3, 14)


def test_other_dates_or_the_option_say_whether_the_day_comes_first():
    assert night("03/04/2026", "25/04/2026") == night("03/04/2026", order="day-first") == date(2026, 4, 3)
    assert night("03/04/2026", "04/25/2026") == night("03/04/2026", order="month-first") == date(2026, 3, 4)
    assert night("03.04.2026", "04.25.2026", "04.26.2026") == date(2026, 3, 4)
    assert (night("03.04.2026", order="month-first"), night("04/04/2026")) == (date(2026, 4, 3), date(2026, 4, 4))


@pytest.mark.parametrize("others", [(), ("05/06/2026", "2026-01-31", "25.04.2026"), ("25/04/2026", "04/25/2026")])
def test_without_a_clue_or_with_clues_that_disagree_nothing_is_guessed(others):
    with pytest.raises(DicecupError, match="sheet-date-ambiguous"):
        night("03/04/2026", *others)


@pytest.mark.parametrize(
    "cell",
    [
        "31.02.2026",
        "14.03.",
        "March 2026",
        "Jan 26",
        "26-03-14",
        "2026",
        7,
        "soon",
        "14.03.0026",
        "2026-03-14 25:00",
        time(3),
    ],
)
def test_what_is_no_whole_date_is_refused(cell):
    with pytest.raises(DicecupError, match="sheet-date "):
        night(cell)
