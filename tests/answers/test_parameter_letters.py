"""Any letter that is no constant can be the parameter of a set of solutions."""

from string import ascii_letters

import pytest

from exercises.answers import kinds
from tests.answers.fuzz import try_everything, try_one


@pytest.mark.parametrize("letter", "EIKS")
def test_a_capital_is_a_parameter_even_where_its_small_letter_is_a_constant(letter):
    kind = kinds.named("solutions")
    truth = kind.truth("(1, 0) + t(2, 1)")
    assert try_one(kind, truth, f"(1, 0) + {letter}(2, 1)") == "correct"
    assert try_one(kind, truth, f"(1 + 2*{letter}, {letter})") == "correct"
    assert try_one(kind, truth, f"(1, 0) + {letter}(1, 2)") == "wrong"


@pytest.mark.parametrize("form", ["5 @@@", "(@, 2)", "x = @, y = 1", "@ = 1, y = @ + 2"])
def test_no_letter_crashes_a_kind(form):
    for letter in ascii_letters + "Π":
        assert set(try_everything(form.replace("@", letter))) <= {"correct", "wrong", "unreadable"}
