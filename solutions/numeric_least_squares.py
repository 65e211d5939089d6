"""Least squares in floating point, by QR. The columns of A are independent."""

import numpy as np
from numpy.typing import ArrayLike

from solutions.numeric import Floats


def orthonormal_columns(A: ArrayLike) -> Floats:
    """The Q of the thin A = QR in which R has a positive diagonal, as Gram-Schmidt gives."""
    Q, R = np.linalg.qr(np.asarray(A, dtype=float))
    return np.asarray(Q * np.sign(np.diag(R)))


def solution(A: ArrayLike, b: ArrayLike) -> Floats:
    """The x that makes Ax - b shortest, which solves Ax = b where A is square."""
    return np.asarray(np.linalg.lstsq(np.asarray(A, dtype=float), np.asarray(b, dtype=float))[0])
