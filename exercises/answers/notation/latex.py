"""LaTeX as plain notation. Only `\\frac` and `\\sqrt` are left for the parser."""

import re

from exercises.answers.unreadable import Unreadable

GREEK = {
    "alpha": "α",
    "beta": "β",
    "gamma": "γ",
    "delta": "δ",
    "epsilon": "ε",
    "theta": "θ",
    "lambda": "λ",
    "mu": "μ",
    "rho": "ρ",
    "sigma": "σ",
    "tau": "τ",
    "phi": "φ",
    "omega": "ω",
}
_MEANINGS = {
    "": "left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr displaystyle textstyle "
    "! ( ) [ ] hline rm bf",
    " ": ", ; : quad qquad enspace thinspace",
    ";": "cr",
    "*": "cdot ast",
    "×": "times",
    "/": "div",
    "±": "pm",
    "∓": "mp",
    "=": "approx simeq in",
    "→": "to rightarrow Rightarrow longrightarrow Longrightarrow implies iff mapsto therefore",
    "≠": "ne neq",
    "T": "top intercal",
    "°": "circ degree",
    "<": "langle",
    ">": "rangle",
    "{": "{ lbrace",
    "}": "} rbrace",
    "[": "lbrack",
    "]": "rbrack",
    "|": "| vert lvert rvert Vert lVert rVert mid",
    "%": "%",
    "π": "pi",
    "...": "dots ldots cdots vdots ddots",
    r"\frac": "frac dfrac tfrac cfrac nicefrac",
    r"\sqrt": "sqrt",
}
_COMMANDS = GREEK | {name: text for text, names in _MEANINGS.items() for name in names.split()}
_DRESSING = (
    "boxed|fbox|text|textbf|textit|textrm|mbox|mathrm|mathbf|mathit|mathsf|mathbb|boldsymbol|bm"
    "|operatorname"
)

_NEW_ROW = re.compile(r"\\\\(?:\[-?[\d.]+ ?(?:pt|ex|em|mm|cm)\])?")
_BEGIN = re.compile(
    r"\\begin ?\{(?:array\} ?\{(?:[lcr| ]|\*\{\d+\}\{[lcr]\})*"
    r"|[pbB]?(?:small)?matrix\*?)\}(?:\[[lcr]\])?"
)
_END = re.compile(r"\\end ?\{(?:array|[pbB]?(?:small)?matrix\*?)\}")
_DISPLAY = re.compile(
    r"\\(?:begin|end)\{(?:equation|displaymath|align|aligned)\*?\}|\\(?:left|right)\.|(?<!\d)\$|\$(?!\d)"
)
_BRACE = re.compile(rf"\\[{{}}]|(\\(?:{_DRESSING}) ?)?\{{|\}}")
_COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)
_REWRITES = [
    (re.compile(r"\\[hv]?phantom ?\{[^{}]*\}"), ""),
    (re.compile(r"(?<=\d)\\,(?=\d{3}\b)"), ""),
    (re.compile(r"\\binom ?\{([^{}]*)\} ?\{([^{}]*)\}"), r"⟦\1;\2⟧"),
    # Over a letter an accent only names something. Over a number it changes the value.
    (re.compile(r"\\(?:vec|hat|bar|tilde|overline) ?\{ ?([A-Za-z]) ?\}"), r"\1"),
]
_SHORT_TOP = re.compile(r"\\frac *(\d)")
_SHORT_BOTTOM = re.compile(r"(\\frac *\{[^{}]*\}) *(\d)")


def without_latex(text: str) -> str:
    if re.search(r"\\begin ?\{[vV]matrix|\\left ?\| *\\begin", text):
        raise Unreadable("Bars around a matrix mean its determinant. Work it out, and type that.")
    if digits := re.search(r"\\sqrt *(\d\d+)", text):
        raise Unreadable(rf"Put braces around what is under the root: \sqrt{{{digits[1][:20]}}}.")
    text = _DISPLAY.sub("", _NEW_ROW.sub(";", text)).replace("~", " ")
    if stray := re.search(r"\\\d", text):
        raise Unreadable(rf"At “{stray[0]}”: end a row with two backslashes, and divide with /.")
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = _undressed(_END.sub("⟧", _BEGIN.sub("⟦", text)))
    text = _COMMAND.sub(_meaning, text)
    return _SHORT_BOTTOM.sub(r"\1{\2}", _SHORT_TOP.sub(r"\\frac{\1}", text))


def _meaning(command: re.Match[str]) -> str:
    name = command[1]
    if name in _COMMANDS:
        return _COMMANDS[name]
    follows_letter = command.string[: command.start()][-1:].isalpha()
    return f" {name}" if follows_letter else name


def _undressed(text: str) -> str:
    """Without the commands that only change how their argument looks."""
    dressed: list[bool] = []

    def kept(brace: re.Match[str]) -> str:
        if brace[0] == "}":
            return "" if dressed and dressed.pop() else "}"
        if brace[0] == "{" or brace[1]:
            dressed.append(bool(brace[1]))
        return "" if brace[1] else brace[0]

    return _BRACE.sub(kept, text)
