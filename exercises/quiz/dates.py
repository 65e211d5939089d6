"""Reading a date and time as people type it, and as the pages print it."""

import re
from datetime import UTC, date, datetime, time, timedelta
from datetime import timezone as fixed_zone
from zoneinfo import ZoneInfo, available_timezones

from exercises.errors import InputError, suggest

_END_OF_DAY = time(23, 59, 59, fold=1)  # the later one, if clocks go back at midnight
_YEARS = range(1970, 3000)
_LARGEST_OFFSET = timedelta(hours=14)
_EXAMPLE = "Write it as 2027-03-05 17:00."
# dateutil reverses the sign of these, as POSIX does, so they are taken out before it reads.
_UTC_OFFSET = re.compile(r"\(?(?:UTC|GMT) ?([-+]) ?(\d\d?)(?::?([0-5]\d))?(?![\d:.])\)?")
_NAME_AFTER_OFFSET = re.compile(r"(?<=[-+]\d\d)(:?\d\d) ?\([A-Z ]+\)$")  # -0500 (EST)


def zone_named(name: str) -> ZoneInfo:
    """The time zone with this name, in any letter case."""
    zones = {zone.lower(): zone for zone in available_timezones()}
    if (spelled := name.strip().lower().replace(" ", "_")) not in zones:
        raise InputError(f'there is no time zone "{name}". {suggest(name, zones.values())}')
    return ZoneInfo(zones[spelled])


def moment(value: object, timezone: str, *, starts: bool = False) -> datetime:
    """The time that a text or a TOML date means, with its offset, or raise `InputError`.

    It is in `timezone` unless it has an offset. A date alone means the end of that day or, for
    something that `starts`, its beginning.
    """
    when, offset, abbreviation = _parsed(value) if isinstance(value, str) else (value, None, "")
    if not isinstance(when, date):
        raise InputError(f"{value} is not a date. {_EXAMPLE}")
    if when.year not in _YEARS:
        raise InputError(
            f'"{value}" is not in a year from {_YEARS[0]} to {_YEARS[-1]}. Correct the year or, '
            "for a quiz that never closes, leave out `due`."
        )
    hour = time.min if starts else _END_OF_DAY
    local = when if isinstance(when, datetime) else datetime.combine(when, hour)
    if local.tzinfo:
        offset = local.utcoffset()
    elif offset is None and timezone:
        offset = _offset_in(ZoneInfo(timezone), local, abbreviation, str(value))
    if offset is None:
        lack = f'"{abbreviation}" names more than one' if abbreviation else f"{value} has no"
        raise InputError(
            f'{lack} time zone. Add timezone = "America/New_York", or your own, to the quiz, or '
            "give the time an offset such as -05:00."
        )
    if abs(offset) > _LARGEST_OFFSET:
        raise InputError(f'"{value}" ends in an offset that no time zone has. {_EXAMPLE}')
    return local.replace(tzinfo=fixed_zone(offset), fold=0)


def _offset_in(zone: ZoneInfo, local: datetime, abbreviation: str, text: str) -> timedelta | None:
    """The zone's offset at a local time, which the zone's clocks must show exactly once."""
    readings = [local.replace(tzinfo=zone, fold=fold) for fold in {local.fold, 1}]
    if readings[0].astimezone(UTC).astimezone(zone).replace(tzinfo=None) != local:
        raise InputError(
            f'"{text}" never comes in {zone.key}: the clocks go forward past it. Choose a time an '
            "hour later."
        )
    offsets = {each.utcoffset() for each in readings if abbreviation in ("", f"{each:%Z}".upper())}
    if not offsets:
        raise InputError(
            f'"{text}" is in {abbreviation}, but the quiz\'s zone, {zone.key}, is on '
            f"{readings[0].tzname()} then. Leave out {abbreviation}, or give an offset such as "
            "-05:00 in its place."
        )
    if len(offsets) > 1:
        raise InputError(
            f'"{text}" comes twice in {zone.key}, as the clocks go back. Add {readings[0]:%z} for '
            f"the first, or {readings[1]:%z} for the second."
        )
    return offsets.pop()


def _parsed(text: str) -> tuple[date, timedelta | None, str]:
    """The local date or time in a text, its offset, and the abbreviation of its zone."""
    from dateutil import parser

    offset: timedelta | None = None
    abbreviation = ""

    def note_zone(name: str | None, seconds: int | None) -> None:
        nonlocal offset, abbreviation
        if name and seconds:
            raise InputError(f'"{text}" has both {name} and an offset. Leave one out.')
        if seconds is not None:
            offset = timedelta(seconds=seconds)
        abbreviation = name or ""

    rest = _NAME_AFTER_OFFSET.sub(r"\1", re.sub("[−–]", "-", text.strip().upper()))
    if stated := _UTC_OFFSET.search(rest):
        sign, hours, minutes = stated.groups("0")
        rest = rest.replace(stated[0], " ").strip()
    # Read it in both orders of day and month, and with two sets of defaults, to see what it says.
    year_first = bool(re.match(r"\d{4}", rest))
    try:
        if re.search("(UTC|GMT) ?[-+]", rest):
            raise ValueError("an offset that is not hours and minutes")
        early, late = (
            parser.parse(rest, default=default, dayfirst=dayfirst, tzinfos=note_zone)
            for default, dayfirst in (
                (datetime(2000, 1, 1), False),
                (datetime(2004, 3, 3, 1), not year_first),
            )
        )
    except (ValueError, OverflowError):
        raise InputError(f'"{text}" is not a date. {_EXAMPLE}') from None
    if early.date() != late.date():
        raise InputError(f'"{text}" could be more than one day. {_EXAMPLE}')
    if stated:
        offset = timedelta(hours=int(sign + hours), minutes=int(sign + minutes))
    return early if early == late else early.date(), offset, abbreviation
