"""Matrices"""

from exercises.functions.checks import require_fit, require_modest, require_size, require_square
from exercises.givens import require
from solutions import diagonalization, eigen, elimination, lu, maps, markov, matrices, systems
from solutions.systems import SolutionSet
from solutions.values import UNDEFINED, Matrix, Scalar, Undefined, Vector, Vectors, scalar


def identity(size: int) -> Matrix:
    """The identity matrix."""
    require_size(size, size)
    return Matrix.identity(size)


def diagonal_matrix(entries: Vector) -> Matrix:
    """The square matrix with this diagonal, and zeros elsewhere."""
    require_size(len(entries), len(entries))
    return diagonalization.diagonal_matrix(entries)


def from_columns(*columns: Vector) -> Matrix:
    """The matrix with these columns. `[u, v]` has them as its rows."""
    require_fit(len(set(map(len, columns))) == 1, *columns)
    return Matrix(columns).T


def augmented(A: Matrix, b: Vector) -> Matrix:
    """A with b as one more column."""
    require_fit(len(A) == len(b), A, b)
    return elimination.augmented(A, b)


def rotation(angle: Scalar) -> Matrix:
    """The counterclockwise rotation of the plane by so many degrees."""
    return maps.rotation(scalar(angle))


def diagonal(A: Matrix) -> Vector:
    """The entries on the diagonal."""
    return matrices.diagonal(A)


def entrywise(A: Matrix, B: Matrix) -> Matrix:
    """The product entry by entry, which is the usual mistake for `A @ B`."""
    require_fit(A.shape == B.shape, A, B)
    return matrices.entrywise_product(A, B)


def trace(A: Matrix) -> Scalar:
    """The sum of the diagonal."""
    require_square(A)
    return matrices.trace(A)


def det(A: Matrix) -> Scalar:
    """The determinant."""
    require_square(A)
    return matrices.determinant(A)


def adjugate(A: Matrix) -> Matrix:
    """The transpose of the matrix of cofactors."""
    require_square(A)
    return matrices.adjugate(A)


def inverse(A: Matrix) -> Matrix | Undefined:
    """The inverse, or undefined if there is none."""
    return matrices.inverse(A)


def rref(A: Matrix) -> Matrix:
    """The reduced row echelon form."""
    return elimination.row_reduce(A).result


def rank(A: Matrix) -> Scalar:
    """The number of pivots."""
    return scalar(systems.rank(A))


def null_space(A: Matrix) -> Vectors:
    """A basis of the solutions of Ax = 0, in whole numbers where it can be. Ask it as a `span`."""
    return elimination.null_space(A)


def column_space(A: Matrix) -> Vectors:
    """The pivot columns. Ask them as a `span`."""
    return systems.columns(A, elimination.row_reduce(A).pivots)


def solve(A: Matrix, b: Vector) -> Vector | Undefined:
    """The x with Ax = b, or undefined unless there is exactly one."""
    require_fit(len(A) == len(b), A, b)
    return elimination.solve(A, b)


def solution_set(A: Matrix, b: Vector) -> SolutionSet | Undefined:
    """Every x with Ax = b, as a list: a point, then a direction for each free unknown.

    It is undefined if there is no solution. Ask it as `solutions`.
    """
    require_fit(len(A) == len(b), A, b)
    return systems.solution_set(A, b)


def solution_count(A: Matrix, b: Vector) -> str:
    """How many solutions Ax = b has, in words. Ask it as a `count`."""
    return systems.count(solution_set(A, b))


def least_squares(A: Matrix, b: Vector) -> Vector | Undefined:
    """The x that brings Ax nearest to b, or undefined if the columns are dependent."""
    require_fit(len(A) == len(b), A, b)
    return elimination.solve(A.T @ A, A.T @ b)


def lower_factor(A: Matrix) -> Matrix | Undefined:
    """The L of A = LU, with ones on its diagonal, or undefined if rows must be exchanged."""
    return lu.eliminate(A).L


def characteristic_polynomial(A: Matrix) -> Vector:
    """The coefficients of det(λI − A), highest power first. Ask it as a `polynomial`."""
    require_square(A)
    return eigen.characteristic_coefficients(A)


def eigenvalues(A: Matrix) -> Vector:
    """The eigenvalues, with repeats, largest first. Ask them as a `multiset`.

    They are numeric where square roots cannot express them.
    """
    require_square(A)
    require_modest(A)
    return eigen.eigenvalues(A)


def eigenspace(A: Matrix, value: Scalar) -> Vectors:
    """A basis of the solutions of Ax = value · x. Ask it as a `span`."""
    require_square(A)
    return eigen.eigenspace(A, scalar(value))


def is_diagonalizable(A: Matrix) -> bool:
    """Whether A = PDP⁻¹ for a real P and a real diagonal D."""
    require_square(A)
    require_modest(A)
    return diagonalization.is_diagonalizable(A)


def steady_state(P: Matrix) -> Vector | Undefined:
    """The x with Px = x whose entries add up to 1, or undefined unless there is exactly one."""
    require_square(P)
    states = markov.steady_states(P)
    return states[0] if len(states) == 1 else UNDEFINED


def singular_values(A: Matrix) -> Vector:
    """The singular values, largest first. Ask them as `singular-values`."""
    from solutions import svd  # which brings numpy, and that is slow to import

    require_modest(A)
    return svd.singular_values(A)


def low_rank(A: Matrix, rank: int) -> Matrix:
    """A nearest matrix to A of at most this rank."""
    from solutions import svd

    require(rank >= 1, "the rank must be at least 1.")
    require_modest(A)
    return svd.low_rank(A, rank)
