"""What other programs call linquiz's functions, so that an error can point to the right one."""

from solutions.values import Matrix, Vector

_FUNCTIONS = {
    "inv": "inverse",
    "determinant": "det",
    "nullspace": "null_space",
    "null": "null_space",
    "kernel": "null_space",
    "columnspace": "column_space",
    "eig": "eigenvalues",
    "eigvals": "eigenvalues",
    "eigenvals": "eigenvalues",
    "eigenvects": "eigenspace",
    "eigenvectors": "eigenspace",
    "charpoly": "characteristic_polynomial",
    "lstsq": "least_squares",
    "matrix_rank": "rank",
    "eye": "identity",
    "diag": "diagonal_matrix",
    "normalized": "unit",
    "tr": "trace",
    "acos": "arccos",
    "ln": "log",
    "randint": "random_integer",
}


def usual_name(name: str) -> str:
    """linquiz's name for a function that numpy, sympy or MATLAB calls this."""
    return _FUNCTIONS.get(name, name)


def missing_method_cure(error: BaseException) -> str:
    """A sentence on what to call in place of a method that values do not have, or else ""."""
    if not (isinstance(error, AttributeError) and isinstance(error.obj, Matrix | Vector)):
        return ""
    from exercises.functions.index import FUNCTIONS, call_of  # only a failure needs them all

    if error.name == "transpose":
        return ". Write A.T."
    if (name := usual_name(error.name or "")) in FUNCTIONS:
        return f". Call {call_of(name, FUNCTIONS[name])}, from exercises.functions."
    return ". `linquiz list --functions` shows what exercises.functions has."
