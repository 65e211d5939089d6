"""The exercises on linear maps, against numpy and scipy."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from exercises.errors import InputError
from exercises.quiz.issuing import standalone_problem
from exercises.quiz.model import Spec
from tests.bank.support import array, drawn, marks, pinned
from tests.bank.working import checked_steps


def turn(degrees, axis=(0, 0, 1)):
    return Rotation.from_rotvec(np.radians(degrees) * np.array(axis) / np.linalg.norm(axis))


def onto(*vectors):
    columns = np.array(vectors, dtype=float).T
    return columns @ np.linalg.pinv(columns)


@pytest.mark.parametrize(
    ("maps", "expected"),
    [
        (["rotation -135"], turn(-135).as_matrix()[:2, :2]),
        (["rotation 20"], turn(20).as_matrix()[:2, :2]),
        (["Rotation 120 about [1, 1, 1]"], turn(120, (1, 1, 1)).as_matrix()),
        (["projection [1, 2, 2]"], onto((1, 2, 2))),
        (["projection normal [1, 1, 1]"], onto((1, -1, 0), (0, 1, -1))),
        (["reflection [1, sqrt(3)]"], 2 * onto((1, 3**0.5)) - np.eye(2)),
        (["reflection normal [0, 0, 2]"], np.diag([1, 1, -1])),
        (["vertical shear -1/2"], [[1, 0], [-0.5, 1]]),
        (["horizontal shear -2", "reflection [1, -1]"], [[0, -1], [-1, 2]]),
        (["scaling [2, 3]", "rotation 90", "projection [0, 1]"], [[0, 0], [2, 0]]),
    ],
)
def test_a_maps_matrix(maps, expected):
    problem = pinned("linear-map", maps=maps)
    rounded = repr(np.round(np.array(expected, dtype=float), 6))
    assert marks(problem, matrix=rounded) == {"matrix": "correct"}


@pytest.mark.parametrize(
    ("givens", "told"),
    [
        ({"maps": ["twist 3"]}, "is not a map"),
        ({"maps": ["rotation pi/3"]}, "in degrees"),
        ({"maps": ["reflection [0, 0]"]}, "must not be 0"),
        ({"maps": ["rotation 30", "projection [1, 2, 2]"]}, "differ in size"),
        ({"maps": ["projection [1, 2, 2]"], "picture": True}, "in the plane"),
    ],
)
def test_unfit_maps_are_refused(givens, told):
    with pytest.raises(InputError, match=told):
        standalone_problem(Spec(["linear-map"], {}, givens), 0)


@pytest.mark.parametrize("size", [2, 3])
def test_the_matrix_in_another_basis(size):
    for exercise in drawn("change-of-basis", 5, size=size):
        P = array(exercise.basis).T
        assert np.allclose(array(exercise.matrix), np.linalg.solve(P, array(exercise.A) @ P))
        assert checked_steps(exercise)


def test_a_basis_of_eigenvectors_gives_a_diagonal_matrix():
    problem = pinned("change-of-basis", A="[7 2; -4 1]", basis=[[1, -1], [1, -2]])
    assert marks(problem, matrix="[5 0; 0 3]") == {"matrix": "correct"}
    assert marks(problem, matrix="[5 3; -5 -6]") == {"matrix": "images-only"}
    with pytest.raises(InputError, match="independent"):
        givens = {"A": "[7 2; -4 1]", "basis": [[1, -1], [-2, 2]]}
        standalone_problem(Spec(["change-of-basis"], {}, givens), 0)
