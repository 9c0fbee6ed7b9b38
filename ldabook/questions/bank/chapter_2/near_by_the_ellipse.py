from random import Random
from typing import TYPE_CHECKING

import lib
from ldabook.questions import Choice, Option, Picture
from ldabook.questions.bank._shared import summary
from ldabook.questions.bank.chapter_2._plane import bare, outline, tilted, unit

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SECTION = "2.3"

ALONG, ACROSS = 3, 1


def draw(rng: Random) -> Choice:
    angle, names = rng.choice([25, 35, 45, 135, 145, 155]), rng.sample("PQRT", 4)
    turn, nearest = rng.choice([0, 180]), rng.choice([True, False])
    lengths = [rng.choice([3.6, 3.9]), rng.choice([6.6, 7.2]), 2.1, rng.choice([3.8, 4.2])]
    ways, reaches = ["along", "along", "across", "across"], [ALONG, ALONG, ACROSS, ACROSS]
    steps = [
        length * unit(angle + turn + t)
        for length, t in zip(lengths, [0, 180, 90, 270], strict=True)
    ]
    S, best = tilted(angle, ALONG, ACROSS), 0 if nearest else 3

    def paint(ax: "Axes") -> None:
        outline(ax, (0, 0), S, 1, "+")
        for name, (x, y) in zip(names, steps, strict=True):
            ax.plot(x, y, "o", color="C1")
            ax.annotate(name, (x, y), xytext=(4, 4), textcoords="offset points")
        bare(ax, 7.8)

    def chosen() -> int:
        distances = [
            lib.LDA().fit_summary(summary([x.tolist(), [0, 0]], S.tolist())).mahalanobis_
            for x in steps
        ]
        return distances.index(min(distances) if nearest else max(distances))

    def option(k: int) -> Option:
        verdict = "No other case" if k == best else "Whatever a ruler says, another case"
        return Option(
            f"Case {names[k]}.",
            f"{names[k]} lies {ways[k]} the cloud, {lengths[k] / reaches[k]:.1f} times as far out "
            f"as the ellipse, and that is its distance. {verdict} is "
            f"{'nearer' if nearest else 'further'} by this measure.",
            holds=lambda: chosen() == k,
        )

    places = ", ".join(sorted(f"{names[k]} is {lengths[k]} {ways[k]}" for k in range(4)))
    return Choice(
        f"The ellipse joins the points at Mahalanobis distance 1 from the mean (+) of a made-up "
        f"class. By that distance, which case is {'nearest to' if nearest else 'furthest from'} "
        f"the mean?",
        option(best),
        [option(k) for k in range(4) if k != best],
        Picture(
            f"An ellipse tilted at {angle}° reaches {ALONG} units from the mean along its length, "
            f"and {ACROSS} across. From the mean, {places}.",
            paint,
        ),
    )
