from random import Random

from ldabook.questions import Choice, output, paragraphs, require
from ldabook.questions.bank._flaws import Claim, one_flawed

SECTION = "6.5"


def draw(rng: Random) -> Choice:
    items = rng.sample(["drink", "seat", "time", "weather"], 3)
    ranges = [hundredths / 100 for hundredths in sorted(rng.sample(range(140, 290, 15), 3))]
    partials = [hundredths / 100 for hundredths in sorted(rng.sample(range(10, 42, 4), 3))]
    require(partials[2] - partials[0] > 0.1)
    # The widest item has the lowest partial correlation, as a rare category can make it.
    _, closest, widest = items
    rows = zip(items, ranges, [partials[1], partials[2], partials[0]], strict=True)
    lines = [f"{item:7}{span:7.2f}{partial:21.2f}" for item, span, partial in sorted(rows)]
    i, j, k = rng.sample(range(3), 3)
    both = f"The {items[i]} and the {items[j]} together can move a score by"
    return one_flawed(
        rng,
        paragraphs(
            "Here are made-up figures for three items that predict whether a café's customers "
            "come back.",
            output("\n".join([f"{'range':>14}  partial correlation", *lines])),
            "A report makes four claims. Which is *false*?",
        ),
        Claim(
            f"The {widest} can move one person's score furthest.",
            f"The {closest} can move one person's score furthest.",
            "The most that an item can move a sample score is its range, and the widest is "
            f"{ranges[2]:.2f}.",
        ),
        Claim(
            f"With the other items held fixed, the {closest} explains the most.",
            f"With the other items held fixed, the {widest} explains the most.",
            f"The highest partial correlation is {partials[2]:.2f}. A range cannot settle "
            "this, since it takes no account of how many people are in each category.",
        ),
        Claim(
            f"{both} {ranges[i] + ranges[j]:.2f} at most.",
            f"{both} {max(ranges[i], ranges[j]):.2f} at most.",
            "A sample score is a sum, with one score from each item. So two items together can "
            f"move it by the sum of their ranges, {ranges[i]:.2f} + {ranges[j]:.2f}.",
        ),
        Claim(
            f"A change of {items[k]} can move a score by {ranges[k]:.2f}.",
            f"A change of {items[k]} can move a score by {2 * ranges[k]:.2f}.",
            f"The range, {ranges[k]:.2f}, is the whole way from the item's lowest category "
            "score to its highest.",
        ),
    )
