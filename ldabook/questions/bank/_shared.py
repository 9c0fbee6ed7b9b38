"""What the questions of several chapters share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

import numpy as np

import lib
from ldabook.questions.kinds import Choice, Number, Option, Picture

if TYPE_CHECKING:
    from matplotlib.axes import Axes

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


def listed(values: Iterable[object]) -> str:
    """1, 2 and 3."""
    *others, last = (str(value).replace("-", "−") for value in values)
    return f"{', '.join(others)} and {last}"


def dot_plot(first: Sequence[int], second: Sequence[int]) -> Picture:
    """Two classes of values from 1 to 9, as circles above a line and triangles below it."""

    def paint(ax: "Axes") -> None:
        for values, side, marker in (first, 1, "o"), (second, -1, "^"):
            stacked = [side * (0.7 + values[:i].count(value)) for i, value in enumerate(values)]
            ax.scatter(values, stacked, marker=marker, s=45)
        ax.axhline(0, color="grey", lw=0.8)
        ax.set(xlim=(0.3, 9.7), ylim=(-4.4, 4.4), xticks=range(1, 10), yticks=[])
        ax.spines["left"].set_visible(False)

    alt = f"Class 1 is at {listed(sorted(first))}. Class 2 is at {listed(sorted(second))}."
    return Picture(alt, paint)
