"""An author's Markdown, as HTML or as Markdown that other programs render.

Formulas and figures are cut out first. The prose that is left is the same for every student, so
it is parsed once.
"""

import re
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING

from markupsafe import Markup, escape
from math_core import LatexError, LatexToMathML

from exercises.errors import AuthorError
from templates.widths import PHONE, QUAD, breakable, is_too_wide, widest_row

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Unicode sets these aside for a program's own use, so no text has them.
INLINE, DISPLAY, FIGURE, _END = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
SLOT = re.compile(f"([{INLINE}{DISPLAY}{FIGURE}])([0-9]+){_END}")
_PLACEHOLDER = re.compile(f"[{INLINE}{DISPLAY}{FIGURE}]")
_RESERVED = re.compile(f"[{INLINE}-{_END}]")

_BODY = r"(?:[^$\\\n]++|\\.|\n(?![ \t]*\n))++"
_PIECE = re.compile(
    rf"""\$(?: \$(?P<display>(?:[^$\\]++|\\.)++)\$\$
             | (?![0-9][^$]*+(?<=\s)\$) (?P<inline>{_BODY})\$(?![0-9]) )  # but not $5 or $6
       | !\[(?P<alt>(?:[^\[\]\\]++|\\.|\[[^\[\]]*+\])*+)\]
         (?:\(data:image/(?P<form>svg\+xml|png|jpeg|gif|webp);base64,
            (?P<figure>[A-Za-z0-9+/=]++)\))?
       | \\.                                                      # the rest is left as it is
       | `(?P<ticks>`*+)(?:.*?(?<!`)`(?P=ticks)(?!`))?
       | ~~~.*?~~~
       | \]\([^\s()]*+\)""",
    re.VERBOSE | re.DOTALL,
)
_LONG = 48  # characters of LaTeX that may be wider than a phone
_converter = LatexToMathML(fancy_error=False)


@lru_cache(maxsize=64)  # a question is on both the sheet and its solution
def html(markdown: str) -> Markup:
    """The Markdown as HTML, with its formulas as MathML."""
    return _render(markdown, False, _typeset) if markdown else Markup()


@lru_cache(maxsize=2048)
def inline(markdown: str) -> Markup:
    """The Markdown as HTML with no paragraph around it."""
    return _render(markdown, True, _typeset)


def with_tex(markdown: str, *, inline: bool = False) -> Markup:
    """The Markdown as HTML for a site that has MathJax, with its formulas left as TeX."""
    return _render(markdown, inline, _for_mathjax)


def _for_mathjax(latex: str, display: bool, in_table: bool) -> str:
    return f"$${escape(latex)}$$" if display else rf"\({escape(latex)}\)"


def formula(latex: str) -> Markup:
    """A student's answer, in LaTeX, as MathML. What cannot be typeset is shown as code."""
    try:
        return Markup(_typeset(latex, False))
    except (AuthorError, UnicodeError):
        return Markup("<code>{}</code>").format(latex)


def mathml(latex: str, display: bool) -> str:
    """The LaTeX as MathML, or raise `AuthorError`."""
    try:
        return _converter.convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        shown = " ".join(latex.split())
        raise AuthorError(f"Fix the LaTeX in the formula ${shown}$: {error}") from None


def cut(markdown: str) -> tuple[str, list[re.Match[str]]]:
    """The prose with a placeholder for each formula and figure, and those pieces."""
    pieces = []

    def placeholder(piece: re.Match[str]) -> str:
        if found := _PLACEHOLDERS.get(piece.lastgroup):
            pieces.append(piece)
        return found or piece[0]

    if not markdown.isascii():
        markdown = _RESERVED.sub("\ufffd", markdown)
    return _PIECE.sub(placeholder, markdown), pieces


_PLACEHOLDERS: dict[str | None, str] = {"inline": INLINE, "display": DISPLAY, "figure": FIGURE}


def numbered(prose: str) -> str:
    """The prose with each placeholder as a numbered `SLOT`, since parsing may drop one."""
    numbers = iter(range(len(prose)))
    return _PLACEHOLDER.sub(lambda placeholder: f"{placeholder[0]}{next(numbers)}{_END}", prose)


def description(figure: re.Match[str]) -> str:
    """A figure's alternative text, without Markdown's escapes."""
    return " ".join(re.sub(r"\\([^\w\s]|_)", r"\1", figure["alt"]).split())


@cache
def parser() -> "MarkdownIt":
    """The Markdown parser, which allows tables and no raw HTML."""
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable("table").disable("code")


def _render(markdown: str, within_line: bool, typeset: Callable[[str, bool, bool], str]) -> Markup:
    prose, pieces = cut(markdown)
    filled = [
        _image(piece)
        if (kind := piece.lastgroup) == "figure"
        else typeset(piece[kind or 0], kind == "display", "|" in prose and _is_in_table(piece))
        for piece in pieces
    ]
    return Markup(_skeleton(prose, within_line).format(*filled))


def _is_in_table(piece: re.Match[str]) -> bool:
    return piece.string.startswith("|", piece.string.rfind("\n", 0, piece.start()) + 1)


@lru_cache(maxsize=4096)
def _skeleton(prose: str, within_line: bool) -> str:
    """The prose as HTML, and as a format string that takes the pieces."""
    page: str = (parser().renderInline if within_line else parser().render)(numbered(prose))
    page = page.replace("{", "{{").replace("}", "}}")
    page = page.replace("<table>", '<div class="scroll" tabindex="0"><table>')
    page = page.replace("</table>", "</table></div>").replace("<pre>", '<pre tabindex="0">')
    page = page.replace("<th></th>", "<td></td>")
    page = re.sub("<[^>]+>", lambda tag: SLOT.sub("", tag[0]), page)
    # A browser would start a line with the full stop that follows a formula.
    page = re.sub(f"{INLINE}[0-9]+{_END}[.,:?)]+", r'<span class="tied">\g<0></span>', page)
    return SLOT.sub(r"{\2}", page)


@lru_cache(maxsize=4096)
def _typeset(latex: str, display: bool, in_table: bool = False) -> str:
    if (in_table and " " in latex) or (len(latex) > _LONG and is_too_wide(latex)):
        with suppress(AuthorError):  # the pieces do not stand alone, or the whole will say why
            return _wrapping(latex, display)
    if display:
        return f'<span class="display" tabindex="0">{_side_by_side(latex)}</span>'
    math = mathml(latex, False)
    return f'<span class="long" tabindex="0">{math}</span>' if len(latex) > _LONG else math


def _wrapping(latex: str, display: bool) -> str:
    """A wide formula, in pieces that wrap. In print, one that is still too wide shrinks to fit."""
    pieces = []
    for each in breakable(latex):
        digits, math = widest_row(each) or 1, mathml(each, display)
        kind = ' class="spaced"' * each.endswith(", ")
        if digits > PHONE and not display:
            kind = ' class="long" tabindex="0"'
        pieces.append(f'<span{kind} style="--digits: {digits:.0f}">{math}</span>')
    kind = 'class="display wrapping" tabindex="0"' if display else 'class="wrapping"'
    return f"<span {kind}>{''.join(pieces)}</span>"


def _side_by_side(latex: str) -> str:
    """A display as MathML, in pieces split at each \\quad, so that a narrow page can stack them."""
    try:
        return "".join([mathml(stretch, True) for stretch in QUAD.split(latex)])
    except AuthorError:  # the \quad is within a group
        return mathml(latex, True)


def _image(figure: re.Match[str]) -> str:
    alt = escape(description(figure))
    address = f"data:image/{figure['form']};base64,{figure['figure']}"
    caption = f'<span class="caption" aria-hidden="true">{alt}</span>'
    return f'<img class="figure" alt="{alt}" src="{address}">{caption}'


def escaped(text: str) -> str:
    """Plain text as one line of Markdown that says just that."""
    return re.sub(r"[\\`*_\[\]<>$&|~^#@]", r"\\\g<0>", " ".join(text.split()))


def fenced(text: str) -> str:
    """Plain text as a block of code."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


def portable(markdown: str, *, embed: bool = False) -> tuple[str, dict[str, bytes]]:
    """Markdown for both GitHub and pandoc, and the figures' files, unless they stay embedded."""
    figures = {}

    def rewrite(piece: re.Match[str]) -> str:
        if latex := piece["inline"] or piece["display"]:
            latex = _safe_for_github(latex)
            # Only at the end of a line does GitHub keep a \\, so every matrix is displayed.
            displayed = piece["display"] or "\n" in latex
            return _open_display(piece, latex) if displayed else f"${latex}$"
        if embed or not piece["figure"]:
            return piece[0]
        content = b64decode(piece["figure"])
        name = f"figure-{sha256(content).hexdigest()[:10]}.{piece['form'].removesuffix('+xml')}"
        figures[name] = content
        return f"![{piece['alt']}]({name})"

    return _CLOSING.sub(_close_display, _PIECE.sub(rewrite, markdown)).strip("\n") + "\n", figures


_MARGIN = re.compile(r"(?:[ >]|(?:[-*+]|[0-9]+[.)]) )*")
_CLOSING = re.compile(rf"{DISPLAY}([ >]*){_END}([.,;:?]*)(\s*)")


def _open_display(piece: re.Match[str], latex: str) -> str:
    """A formula's opening as a paragraph in its list item or quotation, for `_close_display`."""
    text, start = piece.string, piece.start()
    line = text.rfind("\n", 0, start) + 1
    before = text[line:start]
    if before.startswith(("|", "#")):  # a table's row or a heading is one line
        return "$" + latex.replace("\\\\\n", r"\cr ") + "$"
    margin = re.sub("[^>]", " ", (_MARGIN.match(before) or [""])[0])
    if len(before) > len(margin):
        opening = f"\n{margin}\n{margin}"
    else:
        opening = f"\n{margin}" if before == margin and text[line - 2 : line] != "\n\n" else ""
    return opening + f"$$\n{latex}".replace("\n", f"\n{margin}") + f"{DISPLAY}{margin}{_END}"


def _close_display(found: re.Match[str]) -> str:
    margin, punctuation, space = found.groups()
    if space.count("\n") < 2:
        space = f"\n{margin}" + (space if "\n" in space else f"\n{margin}")
    return f"{punctuation}\n{margin}$${space}"


# GitHub reads a formula as Markdown first, which eats a backslash before punctuation and pairs
# up * and _. It also refuses \operatorname. These say the same without any of that.
_SPELLINGS = {
    **dict.fromkeys([r"\,", r"\:", r"\;", "\\ "], r"\ {}"),
    **{r"\|": r"\Vert ", "|": r"\vert ", r"\{": r"\lbrace ", r"\}": r"\rbrace ", r"\!": ""},
    **{"*": r"\ast ", "<": " < ", "_": " _ ", "](": "] ("},
}
_FRAGILE = re.compile(
    r"\\(?:operatorname\*?\{([^{}]*)\}|(?:text|begin\{array\})\{[^{}]*\}|[^a-zA-Z])"
    r"|\||\*|<|_(?<![A-Za-z0-9]_)|\]\("
)
_ROW_END = re.compile(r"\\\\(?:\[[0-9.]+[a-z]{2}\])? ?")
_BULLET = re.compile(r"^(?:([-+]) |(?=>))", re.MULTILINE)


@lru_cache(maxsize=4096)
def _safe_for_github(latex: str) -> str:
    def respell(found: re.Match[str]) -> str:
        if found[1]:
            return rf"\mathop{{\mathrm{{{found[1]}}}}}"
        return _SPELLINGS.get(found[0], found[0])

    rows = _ROW_END.sub(r"\\\\\n", " ".join(_FRAGILE.sub(respell, latex).split()))
    return _BULLET.sub(lambda found: found[1] or "{}", rows).rstrip()
