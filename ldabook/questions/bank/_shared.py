"""What the questions of several chapters share."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

import lib
from ldabook.questions.kinds import Choice, Number, Option

Vector = Sequence[Number]
Matrix = Sequence[Vector]


def summary(means: Matrix, covariance: Matrix, counts: Sequence[int] = ()) -> "lib.ClassSummary":
    """Classes 1, 2, … with one covariance, and ten rows each unless told, for `fit_summary`."""
    K = len(means)
    m, S = np.array(means, dtype=float), np.array(covariance, dtype=float)
    return lib.ClassSummary.from_moments(range(1, K + 1), counts or [10] * K, m, [S] * K)


@dataclass(frozen=True)
class Claim:
    """A sentence in its two forms. `why` gives the principle, and so explains either."""

    sound: str
    flawed: str
    why: str
    section: str = ""


def one_flawed(rng: Random, text: str, *claims: Claim) -> Choice:
    """Find the flaw: each option is a sentence, and the draw spoils one of them."""
    spoilt, *others = rng.sample(claims, len(claims))
    return Choice(
        text,
        Option(spoilt.flawed, f"That is the flaw. {spoilt.why}", spoilt.section),
        [Option(one.sound, f"That sentence is sound. {one.why}", one.section) for one in others],
    )
