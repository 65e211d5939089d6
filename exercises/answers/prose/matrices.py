"""The matrices in the working of a row reduction, without the arrows and notes between them."""

import re

from exercises.answers.notation import limits
from exercises.answers.notation.tokens import FUNCTIONS
from exercises.answers.prose.brackets import groups_in

_MARK = "\0"  # stands for a matrix or a row in brackets
_NOTATION = re.compile(rf"{'|'.join(FUNCTIONS)}|frac|pi|(?<=[\d.])e(?=[-+]?\d)|(?<![A-Za-z])[ij]\b")
_IDENTITY = re.compile(r"I(?:_?\{?\d\}?)?")
_LETTER = re.compile(r"[^\W\d]")
_BREAK = re.compile(r"<?[-=~]{1,9}>|<-+|[=~∼→⇒⟹⟶↔⇔←⟷]|\n\s*\n|^\s*-{3,}\s*$", re.MULTILINE)
_ARROW_WITH_NOTE = re.compile(rf"--[^\n{_MARK}]{{0,80}}?->")
_NOTE_BESIDE_A_ROW = re.compile(
    rf"(?m)^([-\d./ \t|,]{{3,200}}(?<=\d)|{_MARK})[ \t]+(\(?[Rr]_?\d[^\n{_MARK}]*)$"
)
_SEVERAL_ROWS = re.compile(r"[;\n]|[\])}] ?,? ?[\[({]")


def matrices_in(text: str) -> tuple[list[str], str]:
    """The text of each matrix in cleaned text, in order, and the notes that stand between them."""
    groups: list[str] = []
    for start, end in reversed(groups_in(text := text.replace(_MARK, ""))):
        if _holds_entries(group := text[start:end]):
            groups.append(group)
            text = f"{text[:start]}{_MARK}{text[end:]}"
    matrices, notes = [""], [note for _, note in _NOTE_BESIDE_A_ROW.findall(text)]
    text = _ARROW_WITH_NOTE.sub("\n\n", _NOTE_BESIDE_A_ROW.sub(r"\1", text))
    for stretch in _BREAK.split(text):
        for line in stretch.split("\n"):
            for piece in re.findall(rf"[^{_MARK}]*{_MARK}|[^{_MARK}]+", line):
                before, is_group = piece.removesuffix(_MARK).strip(" \t,;."), _MARK in piece
                if _IDENTITY.fullmatch(before) and not is_group:
                    matrices += [before, ""]
                    continue
                if is_note := _has_letters(before):
                    notes.append(before)
                    matrices.append("")
                group = groups.pop() if is_group else ""
                row = ("" if is_note else before) + group
                if _SEVERAL_ROWS.search(group[1:-1].strip()):
                    matrices += [row, ""]
                elif re.search(r"\d", row):
                    matrices[-1] += f"{row}\n"
        matrices.append("")
    found = [each.strip() for each in matrices if each]
    limits.within(len(found), limits.MATRICES, "matrices")
    return found, " … ".join(notes)


def _holds_entries(group: str) -> bool:
    """Whether the brackets hold a matrix or a row, and not a note or a factor."""
    inside = group[1:-1].strip()
    is_list = group[0] in "[⟦" or re.search(r"[,;\n]|\d +-?\d", inside)
    return bool(is_list) and not re.search(
        r"(?i)(?<![a-z])(?:r|row|l|e)[ _]?\{?\d|[a-z]{5}", inside
    )


def _has_letters(text: str) -> bool:
    return bool(_LETTER.search(_NOTATION.sub("", text)))
