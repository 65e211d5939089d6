"""What both formats need: XML elements, numbers as decimals, and the files within HTML."""

import mimetypes
import re
from base64 import b64decode
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from hashlib import sha256
from html import unescape
from xml.etree.ElementTree import Element, SubElement

_EMBEDDED = re.compile(r'(?:download="([^"]*)" )?(src|href)="data:([\w/+.-]+);base64,([^"]*)"')


def add(parent: Element, path: str, text: object = None, /, **attributes: str) -> Element:
    """Add the nested elements of a path such as `name/text`. Returns the innermost."""
    *outer, innermost = path.split("/")
    for tag in outer:
        parent = SubElement(parent, tag)
    element = SubElement(parent, innermost, attributes)
    element.text = None if text is None else str(text)
    return element


def decimal(value: Fraction | float) -> str:
    """The number with no exponent: in full if it is whole, and otherwise to 15 figures."""
    return str(int(value)) if value == int(value) else f"{Decimal(f'{float(value):.15g}'):f}"


def with_files_apart(html: str, place: Callable[[str, bytes], str]) -> str:
    """The HTML with each embedded file handed to `place`, which returns the file's address."""

    def moved(found: re.Match[str]) -> str:
        content = b64decode(found[4])
        ending = mimetypes.guess_extension(found[3]) or ""
        name = re.sub(r"[^\w.-]", "-", unescape(found[1] or f"figure{ending}"))
        address = place(f"{sha256(content).hexdigest()[:10]}-{name}", content)
        return f'{found[2]}="{address}"'

    return _EMBEDDED.sub(moved, html)
