import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exercises.errors import InputError
from exercises.files import decode
from grader.intake.answers_file import MAX_BYTES, answers_json, parse_answers
from grader.intake.text_box import typed_text

SAVED = """quiz: hw1
student: akim
sheet: 7kq2

# 1a (angle degrees, exact): A number (in degrees)
1a: −6°
# 1b (matrix): Rows
1b: [[0   1/3]
     [1/2 0  ]]
# 2 (choice 4): A letter
2:
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_a_saved_file(encoding, end):
    file = parse_answers(decode(SAVED.replace("\n", end).encode(encoding)))
    assert (file.quiz, file.student, file.sheet) == ("hw1", "akim", "7kq2")
    assert file.answers == {"1a": "−6°", "1b": "[[0   1/3]\n [1/2 0  ]]", "2": ""}
    assert file.kinds == {"1a": "angle degrees", "1b": "matrix", "2": "choice 4"}
    assert (file.exact, file.faults, file.notes) == ({"1a"}, {}, [])


SPELLINGS = (
    "1a: 5|1A) 5|Q1a: 5|1(a): 5|1(a) 5|1(a)5|1 (a) 5|(1a) 5|1.a) 5|1.a: 5|1a. 5|1 a: 5|1a : 5|1a:5"
    "|1a：5|01a: 5|q1A. 5|Q 1a) 5|Question 1a: 5|Problem 1(a) 5|**1a:** 5|**1a** 5|- 1a: 5|  1a: 5"
    "|1a:\t5|1a:\xa05|\u200b1a: 5|1a:\n5|1a.) 5|1a): 5|1-a: 5"
)


@pytest.mark.parametrize("line", SPELLINGS.split("|"))
def test_spellings_of_a_label(line):
    assert parse_answers(f"3: 7\n{line}\n2: 8").answers == {"3": "7", "1a": "5", "2": "8"}


@pytest.mark.parametrize(
    "text",
    [
        '# mine\n```json\n{"answers": {"1": 5, "2": 1, "3": -7}}\n```\n',
        "1:5\n2:1\n3:-7",
        "1. 5\n2. 1\n3. -7",
        "3) -7\n1) 5\n2) 1",
        "(1) 5\n(2) 1\n(3) -7",
        "1 = 5\n2 = 1\n3 = -7",
        "Q1 5\nQ2 1\nQ3 -7",
        "Problem 1\n5\nProblem 2\n1\nProblem 3\n-7",
        "1.\n5\n2.\n1\n3.\n-7",
        "1: 5\n2. 1\n3) -7",
        "Name: Al\n```\n     1: 5\n     2: 1\n     3: -7\n```",
        "# 1 (number): \n1:5\n# 2 (number): \n2:1\n# 3 (number): \n3:-7",
    ],
)
def test_styles_of_a_whole_file(text):
    file = parse_answers(text)
    assert (file.answers, file.notes) == ({"1": "5", "2": "1", "3": "-7"}, [])


@pytest.mark.parametrize("gap", [" ", "\n"])
@pytest.mark.parametrize(
    "answer",
    [
        "5:1",
        "20:1",
        "5 : 1",
        "about\n5:1",
        "(1,\n2) ",
        "(1 2\n5)",
        "(1,\n2), (3,\n5) (0, 1)",
        "1. 5. 2.\n5. 0. 1.",
        "[[1. 5.]\n[2. 0.]]",
        "[1. 5.\n5. 0.]",
        "1.\n5.\n2.",
        "size\n3x2",
        "     [,1] [,2]\n[1,]    1    2\n[2,]    3    4",
        "2×2 Matrix{Int64}:\n 1  2\n 3  4",
        "3-element Vector{Int64}:\n 1\n 2\n 3",
        "1\t2\n#VALUE!\t4\n#DIV/0!\t#N/A\n#####\t1",
        "1\t\t2\n\t3\t4",
        "1 2\n\n3 4",
        "x^2 +\n2x.",
        "x^2 +\n5(x) + 1",
        "(1)\n(5)",
        "q1 = [1 0]\nq2 = [0 1]",
        "q1: [1 0]\nq2: [0 1]",
        "1) [1 0]\n2) [0 1]",
        "(a)",
    ],
)
def test_no_line_of_an_answer_is_a_label(answer, gap):
    file = parse_answers(f"1: 0\n2: 0\n4:{gap}{answer}\n6: 9")
    assert file.answers == {"1": "0", "2": "0", "4": answer.strip(), "6": "9"}
    assert not file.faults


def test_a_bracket_left_open_costs_one_answer():
    assert parse_answers("1) (1, 2\n2) 5").answers == {"1": "(1, 2", "2": "5"}


@pytest.mark.parametrize("text", ["1.\na) 5\nb) 6", "1) (a) 5\n(b) 6", "1a) 5\nb) 6", "1a 5\n1b 6"])
def test_parts_under_a_number(text):
    assert parse_answers(text).answers == {"1a": "5", "1b": "6"}


def test_a_dash_after_a_label_is_not_guessed_at():
    assert parse_answers("1a - 5").answers == {}


@pytest.mark.parametrize(
    "text", ["1a: 5\n2: 1\n1A) 6", '{"answers": {"1a": "5", "2": "1", "1a": "6"}}']
)
def test_a_label_given_twice(text):
    file = parse_answers(text)
    assert list(file.faults) == ["1a"]
    assert file.answers == {"1a": "5\n6", "2": "1"}


def test_a_label_repeated_with_nothing_new():
    file = parse_answers("1: \n1: 5\n1:  5\n1:")
    assert (file.answers, file.faults) == ({"1": "5"}, {})


@pytest.mark.parametrize("text", ["42\n1: 5", "1: 5\n# 2 (number): hint\n42", "1: 5\n#2: 42"])
def test_text_that_is_not_read_is_reported(text):
    file = parse_answers(text)
    assert file.answers == {"1": "5"}
    assert "42" in file.notes[0]


def test_json_keeps_numbers_as_written():
    file = parse_answers('{"student": 7, "answers": {"Q1A": 0.10, "2": [[1, 2e3]], "3": null}}')
    assert (file.student, file.answers) == ("7", {"1a": "0.10", "2": "[[1, 2e3]]", "3": ""})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{\\rtf1 1: 5}", "plain text"),
        ('{"1a": "5"}', '"answers"'),
        ('{"answers": {', "JSON"),
        ('{"answers": {"1": ' + "[" * 100_000, "JSON"),
        ("student: a\n1: 5\nstudent: b\n1: 6", "two `student:` lines"),
        ("1" * (MAX_BYTES + 1), "limit"),
    ],
    ids=range(6),
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_answers(text)


PIECES = st.sampled_from([*"125abq:.)(=[] \n\t", "student:", "Q2: ", "\n1a: "])
TYPED = st.lists(PIECES, max_size=15).map(lambda pieces: "".join(pieces).strip())


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.dictionaries(st.sampled_from(["1a", "1b", "2", "5"]), TYPED))
def test_whatever_is_saved_reads_back(answers):
    indented = {label: text.replace("\n", "\n    ") for label, text in answers.items()}
    saved = "".join(f"# {label} (number): hint\n{label}: {t}\n" for label, t in indented.items())
    assert parse_answers(saved).answers == answers
    assert parse_answers(answers_json("q", "s", "c", answers)).answers == answers


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.one_of(PIECES, st.text(max_size=2))).map("".join))
def test_any_text_gives_answers_or_a_message(text):
    try:
        assert all(label[0].isdecimal() for label in parse_answers(text).answers)
    except InputError as error:
        assert str(error).endswith((".", "?", "}"))


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>1: 1&nbsp;&lt; 2</p>\n<p>2: [1<br />\n2]</p>", {"1": "1 < 2", "2": "[1\n2]"}),
        ("<div>1: x<sup>2</sup> + 10<sup>-3</sup></div>", {"1": "x^2 + 10^(-3)"}),
        ("<!DOCTYPE html><!-- <p>9: 9 --><p>1: a <b</p>", {"1": "a <b"}),
        pytest.param("1: &#" + "1" * 5000, {"1": "\ufffd"}, id="no such character"),
        ("<p>1: <s>5</s>6</p>", {"1": "6"}),
        (
            "<ol><li>5</li><li><ol><li>6</li><li>7</li></ol></li></ol>",
            {"1": "5", "2a": "6", "2b": "7"},
        ),
        (
            "<p>1:</p><table><tr><td><p>1</p></td><td>2</td></tr><tr><td>3</td><td>4</td></table>",
            {"1": "1 \t2\n3\t4"},
        ),
        ('<p>1: <img data-equation-content="\\frac12"></p>', {"1": "\\frac12"}),
        ("<title>9: 9</title><pre>1: 1 2\n3 4\n2: 5</pre>", {"1": "1 2\n3 4", "2": "5"}),
    ],
)
def test_a_text_box(html, expected):
    assert parse_answers(typed_text(html)).answers == expected


def test_imports_are_light():
    script = "import sys, grader.lms, grader.intake.answers_file; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"sympy", "numpy", "bs4", "yaml", "jinja2", "python_calamine"} & set(loaded)
