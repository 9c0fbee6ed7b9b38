from random import Random

from ldabook.questions import Choice, output, paragraphs, require
from ldabook.questions.bank._shared import Claim, one_flawed

SECTION = "6.5"


def draw(rng: Random) -> Choice:
    items = rng.sample(["drink", "seat", "time", "weather"], 3)
    ranges = [hundredths / 100 for hundredths in sorted(rng.sample(range(140, 290, 15), 3))]
    partials = [hundredths / 100 for hundredths in sorted(rng.sample(range(10, 42, 4), 3))]
    require(partials[2] - partials[0] > 0.1)
    # The widest item has the lowest partial correlation, as a rare category can make it.
    narrow, closest, widest = items
    rows = zip(items, ranges, [partials[1], partials[2], partials[0]], strict=True)
    lines = [f"{item:7}{span:7.2f}{partial:21.2f}" for item, span, partial in sorted(rows)]
    k = rng.randrange(3)
    return one_flawed(
        rng,
        paragraphs(
            "Three items predict whether a made-up café's customers come back.",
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
            f"Other items fixed, the {closest} explains the most.",
            f"Other items fixed, the {widest} explains the most.",
            f"The highest partial correlation is {partials[2]:.2f}. A range cannot settle "
            "this, since it takes no account of how many people are in each category.",
        ),
        Claim(
            f"Other items fixed, the {narrow} explains more than the {widest}.",
            f"Other items fixed, the {widest} explains more than the {narrow}.",
            f"The partial correlations are {partials[1]:.2f} for the {narrow} and "
            f"{partials[0]:.2f} for the {widest}. An item can have a wide range and explain "
            "little, if its extreme category is rare.",
        ),
        Claim(
            f"A change of {items[k]} can move a score by {ranges[k]:.2f}.",
            f"A change of {items[k]} can move a score by {2 * ranges[k]:.2f}.",
            f"The range, {ranges[k]:.2f}, is the whole way from the item's lowest category "
            "score to its highest.",
        ),
    )
