"""Pictures from files, put into the Markdown that names them, so that they go wherever it goes."""

import re
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from exercises.errors import InputError
from exercises.files import read_bytes

MAX_BYTES = 1_000_000  # of one picture, which every sheet and solution holds
MAX_IN_A_TEXT = 10
_IMAGE = re.compile(
    r"""`[^`]*+`|!\[(?P<alt>(?:[^\[\]\\]++|\\.|\[[^\[\]]*+\])*+)\]
        \(\s*<?(?!https?:|data:)(?P<file>[^<>(){}"\n]+?)>?(?:\s+"[^"\n]*")?\s*\)""",
    re.VERBOSE,
)
_EMBEDDED = re.compile(r"\(data:image/[\w+]+;base64,[A-Za-z0-9+/=]*+\)")
_SIGNATURES = {
    "png": re.compile(rb"\x89PNG\r\n\x1a\n"),
    "jpeg": re.compile(rb"\xff\xd8\xff"),
    "gif": re.compile(rb"GIF8[79]a"),
    "webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
    "svg+xml": re.compile(
        rb"(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->|<!DOC[^>]*>)*+<svg\b", re.S
    ),
}
_SCRIPT = re.compile(rb"(?i)<(?:\w+:)?(?:script|iframe|embed|object)\b|\son[a-z]+\s*=|javascript:")


class BadPicture(InputError):
    """A picture cannot be used. `name` is its path, as the Markdown has it."""

    def __init__(self, message: str, name: str = "") -> None:
        super().__init__(message)
        self.name = name


def pictures_in(markdown: str) -> Iterator[str]:
    """The path of each picture file that the Markdown names."""
    return (_path_of(found) for found in _IMAGE.finditer(markdown) if found["file"])


def with_pictures(markdown: str, folder: Path) -> str:
    """The Markdown with the content of each picture in place of its path from `folder`."""

    def embedded(found: re.Match[str]) -> str:
        if not found["file"]:
            return found[0]
        try:
            return f"![{found['alt']}]({_data_address(folder, _path_of(found))})"
        except InputError as error:
            raise BadPicture(str(error), found["file"]) from None

    if "![" not in markdown:
        return markdown
    if len(names := list(pictures_in(markdown))) > MAX_IN_A_TEXT:
        raise BadPicture(f"one text may have {MAX_IN_A_TEXT} pictures. Remove some.", names[0])
    return _IMAGE.sub(embedded, markdown)


def without_pictures(markdown: str) -> str:
    """The Markdown with only the descriptions of its pictures, for reading its words."""
    return _EMBEDDED.sub("()", markdown)


def _path_of(image: re.Match[str]) -> str:
    return unquote(image["file"]).replace("\\", "/").replace("\0", "")


def _data_address(folder: Path, name: str) -> str:
    """The picture as a `data:` address. Nothing else is read, so a quiz cannot publish a secret."""
    path = (folder / name).resolve()
    if Path(name).is_absolute() or not path.is_relative_to(folder.resolve()):
        raise InputError(
            f"the picture {name} is outside {folder.resolve()}. Put it in that folder or below, "
            "and give its path from there."
        )
    if not path.is_file():
        raise InputError(f"there is no picture {folder / name}. Check its name, or put it there.")
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"the picture {name} is over the limit of {MAX_BYTES:,} bytes. Shrink it.")
    content = read_bytes(path, MAX_BYTES)
    form = next((form for form, start in _SIGNATURES.items() if start.match(content)), None)
    if not form:
        raise InputError(f"{name} is not a PNG, JPEG, GIF, WebP or SVG picture. Save it as one.")
    if form == "svg+xml" and _SCRIPT.search(content):
        raise InputError(f"the picture {name} has a script in it. Save it as a PNG.")
    return f"data:image/{form};base64,{b64encode(content).decode()}"
