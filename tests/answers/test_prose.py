"""Working, words and names around an answer, and the rule `simplest`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises.answers import kinds
from exercises.answers.kind import Rules
from exercises.answers.literal import literal
from exercises.answers.prose.names import defined_in
from exercises.answers.prose.stances import asked_about
from tests.answers.fuzz import KINDS, try_everything
from tests.answers.support import status, verdict
from tests.answers.worded import CASES


@pytest.mark.parametrize(("kind", "truth", "answer", "is_right"), CASES)
def test_a_worded_answer_earns_the_mark_only_if_it_is_right(kind, truth, answer, is_right):
    assert (status(kind, truth, answer) == "correct") == is_right


number = st.integers(-30, 30).map(str) | st.sampled_from(["1/3", "0.333", "2sqrt(3)", "-7/2"])
pair = st.tuples(number, number)
VALUES = {
    "number": number,
    "vector": pair.map("({0[0]}, {0[1]})".format),
    "matrix": st.tuples(pair, pair).map("[{0[0][0]}, {0[0][1]}; {0[1][0]}, {0[1][1]}]".format),
    "multiset": pair.map(", ".join),
    "polynomial": st.integers(1, 9).map("t^2 - {}".format),
    "truth": st.sampled_from(["yes", "no"]),
}


@st.composite
def answered(draw, right=False):
    """A kind, a true value and a bare answer."""
    kind = draw(st.sampled_from(list(VALUES)))
    truth = draw(VALUES[kind])
    return kind, truth, truth if right or draw(st.booleans()) else draw(VALUES[kind])


WORKING = ["", "x = ", "the answer is ", "99*98 = ", "det(A - B) = 977 so ", "[70 1; 5 3]^-1 -> "]
REMARKS = ["", ".", " (by hand)", " because 3 != 4", ", from the formula", " since A is 2x2"]
HEDGES = [
    *("maybe {}", "not {}", "{}?", "{} or {}1", "{} (or not)", "{}, I guess", "at least {}"),
    *("{} if A is square", "anything but {}", "{}, no wait", "probably {}", "either {} or 77"),
]


@given(answered(), st.sampled_from(WORKING), st.sampled_from(REMARKS))
def test_working_and_remarks_leave_the_status_as_it_was(case, working, remark):
    kind, truth, answer = case
    assert status(kind, truth, working + answer + remark) == status(kind, truth, answer)


@given(answered(right=True), st.sampled_from(WORKING), st.sampled_from(HEDGES))
def test_a_hedge_never_earns_a_mark(case, working, hedge):
    kind, truth, answer = case
    assert status(kind, truth, working + hedge.format(answer, answer)) != "correct"


WORDS = [
    *"==,;\n()[]12xyIt:?-",
    *("->", "so", "2.5", "x1", "a2", "no", "yes", "not", "because", "units", "or", "and", "is"),
    *("undefined", "(1, 2)", "(y, x)", "for", "about", "3 s.f.", "dependent", "."),
]


@given(st.lists(st.sampled_from(WORDS), max_size=10).map(" ".join))
def test_any_words_get_a_status(text):
    assert len(try_everything(text)) == len(KINDS)


@pytest.mark.parametrize(
    ("kind", "answer", "read", "aside"),
    [
        ("number", "7", "7", ""),
        ("number", "3 + 4 = 7 units (by hand)", "7", "3 + 4 = … units (by hand)"),
        ("vector", "x = 1, y = 2", "(1, 2)", "x = … y ="),
        ("matrix", "undefined, the sizes differ", "undefined", "the sizes differ"),
        ("truth", "no, since -7 != 0", "no", "since -7 != 0"),
    ],
)
def test_a_reading_shows_what_was_set_aside(kind, answer, read, aside):
    reading = kinds.named(kind).read(answer)
    assert (reading.text, reading.set_aside) == (read, aside)


@pytest.mark.parametrize("exact", [False, True])
def test_a_rounded_last_link_is_right_and_is_the_value_that_later_parts_get(exact):
    kind = kinds.Number()
    reading, truth = kind.read("sqrt(90) = 9.5"), kind.truth("3sqrt(10)")
    judged = kind.judge(reading, truth, Rules(exact=exact))
    assert (judged.right, judged.rounded, reading.has_decimals) == (True, True, False)
    assert str(kind.value(reading, truth)) == "19/2"


def test_working_gets_the_feedback_of_its_last_value():
    assert verdict("number", "5", "2 + 3 = -5") == verdict("number", "5", "-5")


@pytest.mark.parametrize(
    "spec",
    ["vector a1 a2", "matrix q1 q2", "truth basis", "word a|b -> dominates", "angle, simplest"],
)
def test_an_answers_file_can_name_a_kind_with_its_words(spec):
    assert kinds.named(spec).spec == spec


def test_a_prompt_gives_its_own_word_and_names():
    assert asked_about("Are the columns linearly **independent**?") == "independent"
    assert asked_about("Is $A$ not invertible?") == asked_about("Is it a basis of $V$?") == ""
    assert defined_in("Solve for $(x_1, x_2)$.") == ["x1", "x2"]
    assert defined_in("Let $f(x, y) = 0$.") == []


def test_a_given_may_have_a_name():
    assert literal("A = [1 2; 3 4]") == [[1, 2], [3, 4]]
