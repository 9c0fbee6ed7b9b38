"""What the questions of several chapters share."""

from collections.abc import Sequence

import numpy as np

import lib
from ldabook.questions.kinds import Number

Vector = Sequence[Number]
Matrix = Sequence[Vector]


def summary(means: Matrix, covariance: Matrix, counts: Sequence[int] = ()) -> "lib.ClassSummary":
    """Classes 1, 2, … with one covariance, and ten rows each unless told, for `fit_summary`."""
    K = len(means)
    m, S = np.array(means, dtype=float), np.array(covariance, dtype=float)
    return lib.ClassSummary.from_moments(range(1, K + 1), counts or [10] * K, m, [S] * K)
