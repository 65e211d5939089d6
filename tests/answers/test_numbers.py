"""Both sides of each edge of the rule for numbers."""

import pytest

from exercises.answers import kinds
from exercises.answers.kind import Rules
from tests.answers.support import status


@pytest.mark.parametrize(
    ("truth", "inside", "outside"),
    [
        ("1.2345", "1.2444", "1.2445"),  # one unit of the third figure
        ("12345.5", "12346.4", "12346.5"),  # and less than 1
        ("7", "7.0000000009", "7.000000002"),  # float noise
        ("2.5", "2.5000000009", "2.499"),  # it ends within three figures
        ("2.505", "2.499", "2.494"),
        ("sqrt(2)", "sqrt(8)/2", "sqrt(2) + 1/10^90"),
    ],
)
def test_an_exact_true_value(truth, inside, outside):
    assert status("number", truth, inside) == "correct"
    assert status("number", truth, outside) == "wrong"


@pytest.mark.parametrize(
    ("truth", "inside", "outside"),
    [
        (3.14159, "22/7", "25/8"),  # in any form
        (2.9999999999999996, "3", "2.999"),  # it is whole
        (3.0000000005, "3.0", "3.001"),
        (1e-17, "0", "0.00001"),
    ],
)
@pytest.mark.parametrize("exact", [False, True])
def test_a_numeric_true_value(truth, inside, outside, exact):
    kind = kinds.Number()
    verdicts = [
        kind.judge(kind.read(t), kind.coerce(truth), Rules(3, exact)) for t in (inside, outside)
    ]
    assert [verdict.right for verdict in verdicts] == [True, False]
