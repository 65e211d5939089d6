from datetime import date, datetime

import pytest
from openpyxl import Workbook

from exercises.errors import InputError
from exercises.quiz.dates import moment
from grader.lms.tables import readings

NEW_YORK = "America/New_York"


@pytest.mark.parametrize(
    ("value", "zone", "meant"),
    [
        ("2030-03-05 17:00 UTC-05:00", "", "2030-03-05T17:00:00-05:00"),
        ("2030-03-05 17:00 GMT+1", NEW_YORK, "2030-03-05T17:00:00+01:00"),
        ("5 March 2030 5pm (utc − 3:30)", "", "2030-03-05T17:00:00-03:30"),
        ("2030-03-05 UTC+0530", "", "2030-03-05T23:59:59+05:30"),
        ("Tue Mar 05 2030 17:00:00 GMT-0500 (Eastern Time)", "", "2030-03-05T17:00:00-05:00"),
        ("2030-03-05 17:00 -0500 (EST)", "", "2030-03-05T17:00:00-05:00"),
        ("2030-03-05T17:00Z", NEW_YORK, "2030-03-05T17:00:00+00:00"),
        ("2030-07-05 17:00 GMT", "Europe/London", "2030-07-05T17:00:00+00:00"),
        ("Tuesday 5 March 2030, 17:00 EST", NEW_YORK, "2030-03-05T17:00:00-05:00"),
        ("Friday 5 July 2030, 17:00 edt", NEW_YORK, "2030-07-05T17:00:00-04:00"),
        ("Tuesday 5 March 2030, 17:00 IST", "Asia/Kolkata", "2030-03-05T17:00:00+05:30"),
        ("Tuesday 5 March 2030, 17:00 -03", "America/Sao_Paulo", "2030-03-05T17:00:00-03:00"),
        ("Tuesday 5 March 2030, 17:00 ChST", "Pacific/Guam", "2030-03-05T17:00:00+10:00"),
        ("2030-11-03 01:30 EDT", NEW_YORK, "2030-11-03T01:30:00-04:00"),
        ("2030-11-03 01:30 EST", NEW_YORK, "2030-11-03T01:30:00-05:00"),
        ("2030-03-05 00:00", NEW_YORK, "2030-03-05T00:00:00-05:00"),
        (date(2030, 3, 10), NEW_YORK, "2030-03-10T23:59:59-04:00"),
        (date(2024, 4, 6), "America/Santiago", "2024-04-06T23:59:59-04:00"),
    ],
)
def test_a_time_is_read_as_it_is_meant(value, zone, meant):
    assert moment(value, zone).isoformat() == meant


@pytest.mark.parametrize(
    ("value", "zone", "cause"),
    [
        (date(9999, 12, 31), NEW_YORK, "leave out `due`"),
        ("0001-01-01 00:00+05:00", "", "year"),
        (datetime(2030, 3, 10, 2, 30), NEW_YORK, "clocks go forward"),
        ("2030-11-03 01:30", NEW_YORK, "-0400 for the first, or -0500"),
        ("2030-07-05 17:00 EST", NEW_YORK, "is on EDT then"),
        ("2030-03-05 17:00 CET", NEW_YORK, "is on EST then"),
        ("2030-03-05 17:00 EST", "", "more than one time zone"),
        ("2030-03-05 17:00 EST-5", NEW_YORK, "both EST and an offset"),
        ("2030-03-05 17:00 UTC+5.5", "", "not a date"),
        ("2030-03-05 17:00-18:00", NEW_YORK, "no time zone has"),
        ("2030-03-05 17:00 UTC+99", "", "no time zone has"),
    ],
)
def test_a_time_in_doubt_is_refused_with_the_cause(value, zone, cause):
    with pytest.raises(InputError, match=cause):
        moment(value, zone)


def test_a_workbook_cell_is_midnight_only_if_it_shows_a_time(tmp_path):
    book = Workbook()
    sheet = book.create_sheet()
    formats = ["m/d/yy h:mm", "yyyy-mm-dd HH:mm", "mm-dd-yy", '[$-zh-CN]d"th" mmmm yyyy']
    for column, shown in enumerate(formats, 26):
        sheet.cell(2, column, datetime(2030, 3, 7)).number_format = shown
    book.save(path := tmp_path / "extensions.xlsx")
    cells = [list(rows) for rows in readings(path)][1][1][25:]
    assert [moment(cell, "UTC").hour for cell in cells] == [0, 0, 23, 23]
