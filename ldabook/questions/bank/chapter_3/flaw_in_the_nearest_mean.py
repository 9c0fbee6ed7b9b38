from random import Random

from ldabook.questions import Choice, require, row
from ldabook.questions.bank.chapter_2._flaws import Step, find_the_flaw
from ldabook.questions.bank.chapter_2._vectors import dot, minus, point, products

SECTION = "3.6"


def draw(rng: Random) -> Choice:
    m2, x, half, flaw = point(rng, 3, 6), point(rng, 1, 8), point(rng, -1, 2), rng.randrange(4)
    variances, gap = rng.sample([1, 2], 2), [2 * h for h in half]
    m1, middle = ([m + k * h for m, h in zip(m2, half, strict=True)] for k in (2, 1))
    # The later steps follow rightly from the faulty one.
    w = [g // v for g, v in zip(gap, variances, strict=True)] if flaw == 0 else gap
    through = [2 * entry for entry in middle] if flaw == 1 else middle
    scored = minus(x, m2) if flaw == 2 else x
    c, u = dot(w, through), dot(w, scored)
    require(u != c and dot(w, m2) != 0 and dot(w, middle) != 0)
    chosen = 1 if u > c else 2
    weights = rf"They take the weights $\mathbf w = {row(w)}$."
    threshold = f"With these, their threshold is $c = {products(w, through)}$."
    score = f"Their score for the case is $u = {products(w, scored)}$."
    steps = [
        Step(
            "the weights",
            weights,
            weights,
            r"They are $\mathbf m_1 - \mathbf m_2$. This classifier is meant to ignore the "
            r"variances.",
            f"They have divided by the variances. Minimum distance ignores the spread, and by "
            f"formula (3.4) its weights are ${row(gap)}$.",
        ),
        Step(
            "the threshold",
            threshold,
            threshold,
            f"It is the score that their weights give to the midpoint of the means, "
            f"${row(middle)}$.",
            f"They have scored the sum of the means. The threshold is the score of half that sum, "
            f"the midpoint ${row(middle)}$.",
        ),
        Step(
            "the score",
            score,
            score,
            "It is the dot product of their weights with the case, as it should be.",
            rf"They have scored the step from $\mathbf m_2$ to the case. To be compared with this "
            rf"threshold, the score must be that of ${row(x)}$ itself.",
        ),
        Step(
            "the choice",
            f"From that $u$ and $c$, they choose class {chosen}.",
            f"From that $u$ and $c$, they choose class {3 - chosen}.",
            "It follows from their numbers: class 1 is chosen when the score reaches the "
            "threshold.",
            "The weights point towards class 1, so class 1 is chosen when the score reaches the "
            "threshold, and class 2 when it does not.",
        ),
    ]
    opening = (
        rf"Two made-up classes have the means $\mathbf m_1 = {row(m1)}$ and $\mathbf m_2 = "
        rf"{row(m2)}$, and the pooled variances are {variances[0]} and {variances[1]}. Some "
        rf"students classify the case ${row(x)}$ by plain minimum distance."
    )
    return find_the_flaw(opening, steps, flaw)
