from fractions import Fraction
from random import Random

import numpy as np

from ldabook.questions import (
    Choice,
    Option,
    paragraphs,
    require,
)
from ldabook.questions.bank.chapter_2._printouts import printout
from ldabook.questions.bank.chapter_2._vectors import (
    dot,
    point,
    products,
)

SECTION = "3.4"


def draw(rng: Random) -> Choice:
    x, bands = [10 * share for share in point(rng, 1, 5)], ["2-3 Hz", "5-6 Hz"]
    first, second = ([Fraction(entry, 10) for entry in point(rng, -4, 4)] for _ in range(2))
    require(first[0] * second[1] != first[1] * second[0])
    z1, z2 = rng.choice([-3, -2, -1, 1, 2]), rng.choice([-2, -1, 1, 2])
    c1, c2 = dot(first, x) - z1, dot(second, x) - z2
    rule = np.array([[*first, c1], [*second, c2]], dtype=float)
    label = "background" if z1 > 0 else "VF" if z2 > 0 else "VT"
    one = (
        f"The stage 1 score, ${products(first, x)}$, is {'above' if z1 > 0 else 'below'} its "
        f"threshold."
    )
    two = (
        f"The stage 2 score, ${products(second, x)}$, is {'above' if z2 > 0 else 'below'} its "
        f"threshold."
    )

    def chosen() -> str:
        yes = rule[:, :2] @ x >= rule[:, 2]
        return np.select(list(yes), ["background", "VF"], "VT").item()

    def option(name: str) -> Option:
        if name == label:
            why = f"{one} That settles it." if z1 > 0 else f"{one} {two}"
        elif name == "background":
            why = one
        else:
            why = (
                f"Only stage 2 can say {name}, and it is asked only if stage 1 says no."
                if z1 > 0
                else two
            )
        return Option(f"It is called {name}.", why, holds=lambda: chosen() == name)

    undecided = Option(
        "It gets no label.",
        "The stages answer different questions, one after the other, so they cannot disagree. "
        "Every fragment gets one label.",
    )

    return Choice(
        paragraphs(
            "This made-up projection rule has two features. Stage 1 asks whether a heart rhythm is "
            "background, and stage 2 whether it is VF rather than VT. A score that reaches its "
            "threshold means yes.",
            printout(
                dict(zip([*bands, "threshold"], rule.T.tolist(), strict=True)),
                ["stage 1", "stage 2"],
            ),
            f"A fragment has the share {x[0]} in the first band and {x[1]} in the second. What "
            f"becomes of it?",
        ),
        option(label),
        [*(option(name) for name in ["background", "VF", "VT"] if name != label), undecided],
    )
