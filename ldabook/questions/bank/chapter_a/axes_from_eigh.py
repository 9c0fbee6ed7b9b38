from random import Random

import numpy as np

from ldabook.questions import Choice, Option, output, paragraphs, row

SECTION = "A.6"


def draw(rng: Random) -> Choice:
    cos, sin = rng.sample(rng.choice([[0.6, 0.8], [0.28, 0.96]]), 2)
    sin *= rng.choice([-1, 1])
    V, sds = np.array([[cos, -sin], [sin, cos]]), sorted(rng.sample(range(2, 10), 2))
    variances = np.square(sds, dtype=float)
    S = V @ np.diag(variances) @ V.T
    j = rng.randrange(2)
    axis, place = ["short", "long"][j], ["first", "last"][j]
    astray, cure = rng.choice(
        [
            (V[j], "That direction is a *row* of the matrix, and the eigenvectors are not rows."),
            (V[:, 1 - j], "That is the other axis. `eigh` puts the smallest eigenvalue first."),
        ]
    )
    squared = "An eigenvalue is a variance, and not an SD."

    def option(direction: np.ndarray, sd: int, why: str) -> Option:
        def holds() -> bool:
            return sd == sds[j] and np.allclose(S @ direction, sd**2 * direction)

        return Option(f"Along ${row(direction)}$, with the SD {sd}.", why, holds=holds)

    return Choice(
        paragraphs(
            "`np.linalg.eigh` gives this for the covariance matrix of a made-up cloud.",
            output(f"eigenvalues: {variances}\neigenvectors:\n{V}"),
            f"Where does the cloud's *{axis}* axis point, and what is the SD along it?",
        ),
        option(
            V[:, j],
            sds[j],
            f"The {axis} axis has the variance {sds[j] ** 2}, whose square root is {sds[j]}. That "
            f"eigenvalue comes {place}, so its eigenvector is the {place} column.",
        ),
        wrong=[
            option(V[:, j], sds[j] ** 2, squared),
            option(astray, sds[j], cure),
            option(astray, sds[j] ** 2, f"{cure} {squared}"),
        ],
    )
