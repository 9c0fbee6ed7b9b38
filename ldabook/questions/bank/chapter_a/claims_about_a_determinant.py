from random import Random

from ldabook.questions import Choice, require
from ldabook.questions.bank._flaws import Claim, one_flawed

SECTION = "A.7"


def draw(rng: Random) -> Choice:
    s1, s2 = sorted(rng.sample(range(2, 7), 2))
    small, large, root = s1**2, s2**2, s1 * s2
    det, k = root**2, rng.choice([2, 3, 10])
    require(s2 != small)
    return one_flawed(
        rng,
        f"The 2 × 2 covariance matrix $S$ of a made-up cloud has the eigenvalues {small} and "
        f"{large}. A student notes four things about it. Which is *false*?",
        Claim(
            f"$S$ multiplies every area by {det}.",
            f"$S$ multiplies every area by {small + large}.",
            "The factor for areas is the determinant, which is the product of the "
            rf"eigenvalues: ${small} \times {large}$. Their sum is the trace.",
        ),
        Claim(
            f"The cloud has {root} times the area of a round one with SDs of 1.",
            f"The cloud has {det} times the area of a round one with SDs of 1.",
            f"The eigenvalues are variances. The SDs along the axes are {s1} and {s2}, so the "
            rf"area is $\sqrt{{|S|}} = {root}$ times as large.",
        ),
        Claim(
            f"The inverse of $S$ has the determinant $1/{det}$.",
            f"The inverse of $S$ has the determinant $-{det}$.",
            f"The inverse undoes what $S$ does to an area, so it divides it by $|S| = {det}$.",
        ),
        Claim(
            f"Multiplying $S$ by {k} multiplies $|S|$ by {k**2}.",
            f"Multiplying $S$ by {k} multiplies $|S|$ by {k}.",
            f"Each product in $ad - bc$ has two entries, and each entry is {k} times as large.",
        ),
        Claim(
            f"The matrix $S - {large}I$ has no inverse.",
            f"The matrix $S - {s2}I$ has no inverse.",
            r"$S - \lambda I$ is singular exactly when $\lambda$ is an eigenvalue, which here "
            f"means {small} or {large}.",
        ),
    )
