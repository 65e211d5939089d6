"""Due times as people type them."""

import re
from datetime import date, datetime, time
from zoneinfo import ZoneInfo, available_timezones

from exercises.errors import InputError, suggest

_END_OF_DAY = time(23, 59, 59)


def zone_named(name: str) -> ZoneInfo:
    zones = {zone.lower(): zone for zone in available_timezones()}
    if (spelled := name.strip().lower().replace(" ", "_")) not in zones:
        raise InputError(f'there is no time zone "{name}". {suggest(name, zones.values())}')
    return ZoneInfo(zones[spelled])


def moment(value: object, timezone: str) -> datetime:
    """A date and time with its zone. A date alone means the end of that day."""
    if isinstance(value, str):
        value = _parsed(value.strip())
    if not isinstance(value, date):
        raise InputError(f"{value} is not a date. Write it as 2027-03-05 17:00:00.")
    when = value if isinstance(value, datetime) else datetime.combine(value, _END_OF_DAY)
    if when.tzinfo:
        return when
    if not timezone:
        raise InputError(
            f'{value} has no time zone. Add timezone = "America/New_York", or your own, to the '
            "quiz, or an offset such as -05:00 to the time."
        )
    return when.replace(tzinfo=ZoneInfo(timezone))


def _parsed(text: str) -> date:
    from dateutil import parser

    # Read it in both orders of day and month, and with two sets of defaults, to see what it says.
    year_first = bool(re.match(r"\d{4}", text))
    try:
        early, late = (
            parser.parse(text, default=default, dayfirst=dayfirst, tzinfos=_no_abbreviations)
            for default, dayfirst in (
                (datetime(2000, 1, 1), False),
                (datetime(2004, 3, 3, 1), not year_first),
            )
        )
    except (ValueError, OverflowError):
        raise InputError(f'"{text}" is not a date. Write it as 2027-03-05 17:00.') from None
    if early.date() != late.date():
        raise InputError(f'"{text}" could be more than one day. Write it as 2027-03-05 17:00.')
    return early if early == late else early.date()


def _no_abbreviations(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise InputError(f'"{name}" names more than one time zone. Give an offset, such as -05:00.')
    return offset
