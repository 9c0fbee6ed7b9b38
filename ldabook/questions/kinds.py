"""What a question's `draw` returns. Every text is Markdown, with formulas between dollar signs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Number = int | float | Fraction
# An answer has at most two decimals, and a slip is recognised when it is rounded to two.
TOLERANCE = 0.005
LETTERS = "ABCD"


class Unsuitable(Exception):
    """These numbers make a poor question, so others are drawn."""


def require(condition: object, otherwise: str = "`require` is not met") -> None:
    """Draw again unless this holds."""
    if not condition:
        raise Unsuitable(otherwise)


@dataclass(frozen=True)
class Picture:
    """`alt` describes what `paint` draws, well enough to answer from."""

    alt: str
    paint: "Callable[[Axes], object]" = field(compare=False)


@dataclass(frozen=True)
class Pencil:
    """A problem whose answer is one number.

    `slips` maps an explanation to the number that the mistake gives. `by_lib` finds the answer
    another way.
    """

    text: str
    answer: Number
    solution: str
    slips: Mapping[str, Number] = field(default_factory=dict)
    by_lib: Callable[[], float] | None = None
    picture: Picture | None = None


@dataclass(frozen=True)
class Option:
    """`why` says why it is right or wrong, and `section` where to read, if not the question's own.

    `holds` computes whether the option is true, where that can be computed.
    """

    content: str | Picture
    why: str
    section: str = ""
    holds: Callable[[], object] | None = None


@dataclass(frozen=True)
class Choice:
    """One right option, shown among three of the wrong ones. The bank sets its `place`."""

    text: str
    right: Option
    wrong: Sequence[Option]
    picture: Picture | None = None
    place: int = 0

    @property
    def options(self) -> dict[str, Option]:
        """By letter, in the order shown."""
        shown = [*self.wrong[: self.place], self.right, *self.wrong[self.place :]]
        return dict(zip(LETTERS, shown, strict=False))

    @property
    def letter(self) -> str:
        return LETTERS[self.place]


Question = Pencil | Choice
