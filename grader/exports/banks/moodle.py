"""Moodle XML: a category for each problem, with a question for each variant."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from fractions import Fraction
from html import escape
from math import lcm
from xml.etree.ElementTree import Element

from exercises.quiz.model import Quiz
from grader.exports.banks.elements import add, decimal, with_files_apart
from grader.exports.banks.questions import Abilities, Box, Choice, Gap, Pool, Question, Range
from grader.exports.xml_file import xml_file

ABILITIES = Abilities(mixes_boxes=True, places=12)
NEXT_STEP = (
    "Import it into the question bank as Moodle XML. Then add to a quiz one random question from "
    "each category, with these marks"
)
_MOST_RIGHT = 10  # options; Moodle's list of fractions has no share for more


def fit(pool: Pool) -> None:
    """Take out of the pool what Moodle would refuse, and note why."""
    gaps = (gap for question in pool.questions for gap in question.gaps)
    if any(sum(each.is_right for each in gap.choices) > _MOST_RIGHT for gap in gaps):
        pool.questions.clear()
        pool.notes.append(f"{pool.number} is left out: it has over {_MOST_RIGHT} right options.")


def bank(quiz: Quiz, pools: Sequence[Pool]) -> bytes:
    """The file to import."""
    root = Element("quiz")
    title = " ".join(quiz.title.replace("/", "//").split())
    for pool in pools:
        category = add(root, "question", type="category")
        add(category, "category/text", f"$course$/top/{escape(title, False)}/Problem {pool.number}")
        for variant, question in enumerate(pool.questions, 1):
            element = add(root, "question")
            add(element, "name/text", f"Problem {pool.number}, variant {variant:03}")
            _fill(element, question)
            _add_html(element, "generalfeedback", question.solution)
    return xml_file(root).encode()


def _fill(element: Element, question: Question) -> None:
    gap = question.gaps[0]
    if len(question.gaps) > 1 or sum(map(len, gap.boxes)) > 1:
        element.set("type", "cloze")
        _add_html(element, "questiontext", "".join(_cloze(question)))
        return
    element.set("type", "numerical" if gap.boxes else "multichoice" if gap.choices else "essay")
    _add_html(element, "questiontext", question.text + gap.prompt)
    add(element, "defaultgrade", decimal(gap.points))
    if gap.boxes:
        for span, share, advice in _answers(gap.boxes[0][0]):
            answer = add(element, "answer", fraction=str(share))
            add(answer, "text", decimal(span.value))
            add(answer, "tolerance", decimal(span.tolerance))
            _add_html(answer, "feedback", advice)
    elif right := sum(each.is_right for each in gap.choices):
        add(element, "single", "true" if right == 1 else "false")
        add(element, "shuffleanswers", "false")  # an option may say "both of the above"
        add(element, "answernumbering", "ABCD")
        for choice in gap.choices:
            percent = 100 / right if choice.is_right else 0 if right == 1 else -100
            answer = _add_html(element, "answer", choice.text)
            answer.set("fraction", decimal(round(percent, 5)))
            _add_html(answer, "feedback", choice.advice)


def _add_html(parent: Element, tag: str, html: str) -> Element:
    element, files = add(parent, tag, format="html"), {}

    def place(name: str, content: bytes) -> str:
        files[name] = content
        return f"@@PLUGINFILE@@/{name}"

    add(element, "text", with_files_apart(html, place))
    for name, content in files.items():
        add(element, "file", b64encode(content).decode(), name=name, path="/", encoding="base64")
    return element


def _answers(box: Box) -> Iterator[tuple[Range, int, str]]:
    """Each range with its percentage and advice. The right one is first, since the first wins."""
    yield box.right, 100, ""
    yield from ((span, 0, advice) for span, advice in box.mistakes)


def _cloze(question: Question) -> Iterator[str]:
    """The text with its gaps. Their weights must be whole, so only their proportions are kept."""
    shares = [
        Fraction(gap.points or 1).limit_denominator(100) / (sum(map(len, gap.boxes)) or 1)
        for gap in question.gaps
    ]
    scale = lcm(*(each.denominator for each in shares))
    yield _as_text(question.text)
    for gap, share in zip(question.gaps, shares, strict=True):
        label = f"<p><b>{gap.label}</b></p>" if len(question.gaps) > 1 else ""
        yield label + _as_text(gap.prompt) + _gap(gap, max(1, int(share * scale)))


def _gap(gap: Gap, weight: int) -> str:
    if gap.choices:
        return f"<div>{{{weight}:MULTICHOICE_V:{'~'.join(map(_choice, gap.choices))}}}</div>"
    rows = ("".join(f"<td>{_box(box, weight)}</td>" for box in row) for row in gap.boxes)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _box(box: Box, weight: int) -> str:
    answers = (
        f"%{share}%{decimal(span.value)}:{decimal(span.tolerance)}{_feedback(advice)}"
        for span, share, advice in _answers(box)
    )
    return f"{{{weight}:NUMERICAL:{'~'.join(answers)}}}"


def _choice(choice: Choice) -> str:
    return f"%{100 * choice.is_right}%{_in_gap(choice.text)}{_feedback(choice.advice)}"


def _feedback(advice: str) -> str:
    return advice and f"#{_in_gap(advice)}"


def _in_gap(html: str) -> str:
    """HTML as it must stand in a gap, where entities are decoded once, and } # ~ have a meaning."""
    text = re.sub(r"[#}]", r"\\\g<0>", escape(html, quote=False).replace("~", "&#126;"))
    return f"{text} " if text.endswith("\\") else text


def _as_text(html: str) -> str:
    """HTML in which nothing that an author wrote can be taken for a gap."""
    return re.sub(r"\{(?=\d*:|#\d)", "&#123;", html)
