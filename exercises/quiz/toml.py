"""TOML as instructors type it, with its usual accidents explained."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from exercises.errors import InputError
from exercises.files import decode, read_bytes

MAX_BYTES = 2_000_000
_KEY_PART = r"""(?:[\w-]++|"[^"\n]{0,99}+"|'[^'\n]{0,99}+')[ \t]*+"""
_EXCESS = re.compile(
    rf"(?m)(?:^|[\[{{,])[ \t]*+(?:{_KEY_PART}\.[ \t]*+){{20}}|(?<![\da-fA-F_])[\da-fA-F_]{{1001}}"
)
_ESCAPES = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"}
_SINGLE_QUOTES = r"Put text with LaTeX in single quotes, as in '$\frac{1}{2}$'."


def read_toml(path: Path) -> tuple[dict[str, Any], str]:
    """A file's table and its text. Raises `InputError` with advice if it is not valid."""
    text = "\n".join(re.split(r"\r\n?|\n", decode(read_bytes(path, MAX_BYTES))))
    if found := _EXCESS.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise InputError(
            f"{path}, line {line} is over the limit of 20 parts for a key, or of 1,000 digits for "
            "a number. Shorten it."
        )
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{path} is not valid TOML: {error}. {_advice(str(error), text)}"
        ) from None
    _refuse_mangled_latex(path, table, text)
    return table, text


def value_of(text: str) -> Any:
    """The value after `NAME=` on a command line: a TOML value if it is one, or else the text."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text


def as_text(value: object) -> str:
    """A TOML value as the text that it would be in quotes."""
    if isinstance(value, list):
        return f"[{', '.join(map(as_text, value))}]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def with_plain_keys(table: dict[str, Any], where: str) -> dict[str, Any]:
    """The table with keys such as `Follow-Through` spelled `follow_through`."""
    plain = {key.strip().lower().replace("-", "_"): value for key, value in table.items()}
    if len(plain) < len(table):
        raise InputError(f"{where}: a key is given twice, spelled in two ways. Remove one.")
    return plain


def _advice(message: str, text: str) -> str:
    found = re.search(r"line (\d+)", message)
    line = text.split("\n")[int(found[1]) - 1] if found else ""
    if "\\" in line and '"' in text:
        return _SINGLE_QUOTES
    if re.search("[“”‘’]", line):
        return "That line has curly quotes; type straight ones."
    if re.search("[\u00a0\u2212]", line):
        return "That line has a pasted space or minus sign; type it again."
    if re.match(r"\s*\[\w+\]", line):
        return "Start each entry with double brackets, as in [[problem]]."
    return 'Write key = value, with text and fractions in quotes ("1/3") and a point in decimals.'


def _refuse_mangled_latex(path: Path, table: dict[str, Any], text: str) -> None:
    """Raise `InputError` where double quotes turned a LaTeX command into a control character."""
    strings = list(_strings(table))
    for command in re.finditer(r"(?<!\\)\\([bfnrt])([a-zA-Z]+)", text):
        mangled = _ESCAPES[command[1]] + command[2]
        for string in strings:
            # Outside mathematics, a new line before a word is what was meant.
            places = re.findall(r"\$+[^$]*\$+", string) if command[1] == "n" else [string]
            if command[0] not in string and any(mangled in place for place in places):
                line = text.count("\n", 0, command.start()) + 1
                raise InputError(
                    f"{path}, line {line}: in double quotes, {command[0]} loses its backslash. "
                    f"{_SINGLE_QUOTES}"
                )


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)
