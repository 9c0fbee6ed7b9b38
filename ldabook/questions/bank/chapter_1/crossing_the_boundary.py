from fractions import Fraction
from random import Random

from ldabook.questions import Choice, Option, num, output, paragraphs, require

SECTION = "1.7"


def draw(rng: Random) -> Choice:
    slope, height = Fraction(rng.choice([-1, 1]), 2), rng.randint(1, 9)
    sepal, above = rng.choice([6, 8]), rng.choice([-1, 1])
    petal = height + slope * sepal + above * Fraction(4, 5)
    require(3 <= petal <= 7)
    # One of the two steps is enough to cross the line, and the other is not.
    by_sepal, by_petal = rng.choice([(2, Fraction(1, 2)), (1, Fraction(1))])
    changes = []
    for word, way in ("longer", 1), ("shorter", -1):
        changes.append((f"A sepal that is {by_sepal} cm {word}.", way * by_sepal, Fraction(0)))
        changes.append((f"A petal that is {num(by_petal)} cm {word}.", 0, way * by_petal))
    crossing, staying = [], []
    for words, more_sepal, more_petal in changes:
        level = height + slope * (sepal + more_sepal)
        gap = (petal + more_petal - level) * above
        facts = (
            f"At a sepal of {sepal + more_sepal} the boundary is at {num(level)}, and the petal "
            f"is {num(petal + more_petal)}."
        )
        side = "above" if above > 0 else "below"
        if gap < 0:
            crossing.append(Option(words, f"{facts} The flower is no longer {side} the line."))
        elif gap < Fraction(4, 5):
            staying.append(Option(words, f"{facts} The flower is nearer the line, but not across."))
        else:
            staying.append(Option(words, f"{facts} The flower is even further {side} the line."))
    sign = "+" if slope > 0 else "−"
    return Choice(
        paragraphs(
            "A rule for two made-up species has this decision boundary, with lengths in cm.",
            output(f"boundary: petal = {height:.1f} {sign} 0.5 × sepal"),
            f"A flower has a sepal of {sepal} cm and a petal of {num(petal)} cm. Which change, "
            "made alone, would give it the other name?",
        ),
        crossing[0],
        staying,
    )
