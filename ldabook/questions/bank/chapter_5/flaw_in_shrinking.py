from random import Random

from ldabook.questions import Choice
from ldabook.questions.bank._shared import Claim, one_flawed

SECTION = "5.4"


def draw(rng: Random) -> Choice:
    K, size, tenths = rng.randint(3, 4), rng.randint(5, 9), rng.choice([2, 3, 4, 6, 7])
    n = K * size
    p = n - rng.randint(1, K - 1)
    return one_flawed(
        rng,
        f"A made-up study has {K} classes of {size} rows each, and {p} measurements. Which "
        "sentence of its report is mistaken?",
        Claim(
            f"Within the classes the rows spread in at most {n - K} directions, so $S$ has no "
            "inverse.",
            f"We have {n} rows, which is more than the measurements, so $S$ will have an inverse.",
            "Each class's mean uses up one direction, so $S$ can have an inverse only if $n - K$ "
            "is at least $p$.",
            "5.4.1",
        ),
        Claim(
            "An accident in the means upsets the weights most if it lies where the cloud is "
            "thinnest.",
            "An accident in the means upsets the weights most if it lies where the cloud is "
            "longest.",
            "Solving for the weights divides each part of the accident by the variance in its "
            "direction, and a small divisor makes it large.",
            "5.4.1",
        ),
        Claim(
            rf"Shrinking by $\gamma = 0.{tenths}$ takes {tenths}0% off each covariance, and "
            "nothing off the variances.",
            rf"Shrinking by $\gamma = 0.{tenths}$ takes {tenths}0% off each covariance, and as "
            "much off the variances.",
            "Formula (5.3) keeps the diagonal. Scaling the whole matrix would leave the cloud as "
            "thin as before.",
            "5.4.2",
        ),
        Claim(
            "Shrinking makes the estimated correlations steadier, but it also gives them a bias.",
            "Shrinking makes the estimated correlations steadier, and it also rids them of bias.",
            "A shrunken correlation falls short of the true one on average. We accept that bias "
            "for the sake of a smaller variance.",
            "5.4.3",
        ),
        Claim(
            "If ten times the rows showed the same correlations, we would need to shrink them "
            "less.",
            "If ten times the rows showed the same correlations, we would need to shrink them "
            "more.",
            "We shrink by the share of the correlations that is noise, and more rows bring less "
            "noise.",
            "5.4.3",
        ),
    )
