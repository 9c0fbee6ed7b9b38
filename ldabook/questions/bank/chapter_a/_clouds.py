from collections.abc import Sequence
from random import Random

import numpy as np

from ldabook.questions import factor, require
from ldabook.questions.bank._shared import Matrix, Vector


def covariance(rng: Random) -> list[list[int]]:
    """A small covariance matrix with an inverse, whose three numbers differ in size."""
    a, d = rng.sample(range(2, 10), 2)
    b = rng.choice([-4, -3, -2, -1, 1, 2, 3, 4])
    require(a * d > b * b and abs(b) not in (a, d))
    return [[a, b], [b, d]]


def products(first: Vector, second: Vector) -> str:
    """A dot product, written out."""
    return " + ".join(
        rf"{factor(a)} \times {factor(b)}" for a, b in zip(first, second, strict=True)
    )


def times(A: Sequence[Sequence[int]], x: Sequence[int]) -> list[int]:
    return [a * x[0] + b * x[1] for a, b in A]


def worked(A: Matrix, x: Vector) -> str:
    """A matrix times a vector, with each row's dot product written out."""
    return rf"\begin{{pmatrix}} {products(A[0], x)} \\ {products(A[1], x)} \end{{pmatrix}}"


def rows_with(S: Matrix) -> np.ndarray:
    """Four points whose mean is zero and whose covariance matrix is exactly S."""
    root = np.linalg.cholesky(np.array(S, dtype=float)).T
    return np.vstack([root, -root]) * np.sqrt(3 / 2)
