from fractions import Fraction
from random import Random

from ldabook.questions import Choice, Option, num, require

SECTION = "1.3"


def draw(rng: Random) -> Choice:
    s, x = rng.choice([2, 5, 10]), rng.randint(30, 50)
    up, down = rng.sample(range(2, 3 * s + 3), 2)
    require(s not in (up, down))
    m1, m2 = rng.sample([x + up, x - down], 2)
    g1, g2 = abs(x - m1), abs(x - m2)
    nearer, further = (1, 2) if g1 < g2 else (2, 1)

    def report(top1: int, top2: int, divisor: int, chosen: int) -> str:
        d1, d2 = num(Fraction(top1, divisor)), num(Fraction(top2, divisor))
        return f"$d_1 = {d1}$ and $d_2 = {d2}$, so class {chosen}"

    flaws = {
        "The gaps were divided by the variance.": (
            report(g1, g2, s**2, nearer),
            f"A gap is counted in SDs, so the divisor should be {s}.",
        ),
        "The gaps were left in millimetres.": (
            report(g1, g2, 1, nearer),
            f"Each gap must still be divided by the SD, {s} mm.",
        ),
        "The gaps were squared before dividing.": (
            report(g1**2, g2**2, s, nearer),
            f"Formula (1.2) divides the gap itself by the SD, {s} mm.",
        ),
        "The class that is further away was chosen.": (
            report(g1, g2, s, further),
            "The distances are sound, but the rule takes the class with the smaller one.",
        ),
    }
    made = rng.choice(list(flaws))
    reported, cure = flaws.pop(made)
    return Choice(
        f"Two made-up classes have the means $m_1 = {m1}$ and $m_2 = {m2}$ mm, and the pooled "
        f"variance {s**2} mm². A student classifies a length of {x} mm by its Mahalanobis "
        f'distances to the two means, and writes "{reported}". What went wrong?',
        Option(made, f"The gaps from the length to the means are {g1} and {g2} mm. {cure}"),
        [
            Option(flaw, f'With that slip the student would have written "{written}".')
            for flaw, (written, _) in flaws.items()
        ],
    )
