"""Reading a time as a course tool writes it, in its user's language."""

import re
from datetime import datetime

_MONTHS = (
    "january february march april may june july august september october november december",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "januar februar märz april mai juni juli august september oktober november dezember",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "januari februari maart april mei juni juli augustus september oktober november december",
)
_NUMBERS = {"mrt": 3, "mrz": 3} | {
    name[:length]: number
    for names in _MONTHS
    for number, name in enumerate(names.split(), 1)
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"  # juin or juillet
}
_CLOCK = re.compile(
    r"(?P<date>.*\D)(?P<hour>\d\d?)(?:[:_.]| ?h ?)?(?P<minute>\d\d)(?::\d\d)?"
    r"(?: ?(?P<half>[ap])\.? ?m\.?| uhr| h)?"
)


def stated_time(text: str) -> datetime | None:
    """The local time in `Oct 5, 2026 212 PM` or `Montag, 5. Oktober 2026, 14:12`, or None."""
    text = " ".join(text.casefold().split())
    # Of `212` and `1212`, the hour is all but the last two digits.
    if not (clock := _CLOCK.fullmatch(re.sub(r"(?<=\s)(\d\d?)(\d\d)(?=\D*$)", r"\1:\2", text))):
        return None
    numbers = [int(each) for each in re.findall(r"\d{1,9}", clock["date"])]
    months = [_NUMBERS[w] for w in re.findall(r"[^\W\d_]+", clock["date"]) if w in _NUMBERS]
    if len(numbers) == 2 and months:
        numbers = [max(numbers), months[-1], min(numbers)]  # a weekday comes before the month
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + 12 * (clock["half"] == "p")
    try:
        year, month, day = numbers
        return datetime(year, month, day, hour, int(clock["minute"])) if year > 1970 else None
    except ValueError:
        return None
