"""What a student typed into a course tool's text box, from the HTML that the tool kept."""

import re
from html import unescape
from html.parser import HTMLParser

_BLOCKS = {"p", "div", "br", "tr", "li", "pre", "table", "blockquote", "h1", "h2", "h3", "h4"}
_UNSEEN = {"title", "script", "style", "s", "del", "strike"}
_TAG = re.compile(r"""(</?[a-zA-Z](?:"[^"<]*+"|[^<>])*+>)""")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|<[!?][^<>]*+>", re.DOTALL)
_BREAK = "\0"  # so that a run of them, and the source's own line ends, can become one


def typed_text(html: str) -> str:
    reader = _Reader()
    html = re.sub(r"\0|&#\d{10,}", "\ufffd", html)  # no character has such a number
    # The parser takes quadratic time over tags that never close, so it is fed one piece at a time.
    for place, piece in enumerate(_TAG.split(_COMMENT.sub("", html))):
        if place % 2:
            reader.feed(piece)
            reader.reset()
        else:
            reader.handle_data(unescape(piece))
    lines = "".join(reader.pieces).split(_BREAK)
    # Editors keep a typed indent as no-break spaces. Any other is only the source's layout.
    text = "\n".join(filter(None, (line.strip(" \r\n") for line in lines)))
    return re.sub(r"\^\((\d+|\w)\)(?![\w.])", r"^\1", text).replace("\xa0", " ")


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._unseen = ""  # the tag that hides the text
        self._cells = 0  # so far in the table's row
        self._in_cell = False
        self._lists: list[int | None] = []  # the next number of each open list

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if tag in _UNSEEN and not self._unseen:
            self._unseen = tag
        if tag in ("td", "th"):
            self.pieces.append("\t" if self._cells else "")
            self._cells, self._in_cell = self._cells + 1, True
        elif tag == "tr":
            self._cells, self._in_cell = 0, False
        if tag in _BLOCKS:
            self.pieces.append(" " if self._in_cell else _BREAK)
        if tag in ("ol", "ul"):
            start = attributes.get("start", "")[:4]
            self._lists.append(None if tag == "ul" else int(start) if start.isdecimal() else 1)
        elif tag == "li" and self._lists and (number := self._lists[-1]) is not None:
            # The editor made a list of the labels that were typed.
            nested = len(self._lists) > 1 and 1 <= number <= 26
            self.pieces.append(f"{chr(ord('a') + number - 1) if nested else number}) ")
            self._lists[-1] = number + 1
        elif tag == "sup":
            self.pieces.append("^(")
        elif tag == "img":  # an equation editor's LaTeX, or else a picture, which is not dropped
            self.pieces.append(attributes.get("data-equation-content") or "(a picture)")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._unseen:
            self._unseen = ""
        if tag in ("td", "th", "tr", "table"):
            self._in_cell = False
        if tag in _BLOCKS:
            self.pieces.append(" " if self._in_cell else _BREAK)
        elif tag in ("ol", "ul") and self._lists:
            self._lists.pop()
        elif tag == "sup":
            self.pieces.append(")")

    def handle_data(self, data: str) -> None:
        is_layout = "\n" in data and not data.strip(" \t\r\n")
        if not self._unseen:
            self.pieces.append(" " if is_layout else data)
