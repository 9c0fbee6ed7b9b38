from random import Random

from ldabook.questions import Choice
from ldabook.questions.bank._shared import Claim, one_flawed

SECTION = "4.4"


def draw(rng: Random) -> Choice:
    k, size = rng.choice([5, 10]), rng.choice([8, 12, 16, 20])
    n, p, kept = k * size, rng.choice([200, 500, 800]), rng.randint(4, 9)
    return one_flawed(
        rng,
        f"A made-up report estimates a rule's error by {k}-fold cross-validation, on {n} rows with "
        f"{p} measurements. Which of its sentences shows a flaw?",
        Claim(
            f"We kept the {kept} measurements that best parted the {n - size} rows of each round's "
            "fit.",
            f"We kept the {kept} measurements that best parted the {n} rows of the whole study.",
            "Choosing measurements looks at the labels. It is part of the rule, and leaks unless "
            "it is repeated without each fold.",
        ),
        Claim(
            f"In each round we fitted the weights to {n - size} rows, and counted the errors on "
            f"{size}.",
            f"In each round we fitted the weights to {n} rows, and counted the errors on {size}.",
            "A fold is a fair test only if its rows had no part in the fit. Otherwise its errors "
            "are training errors.",
        ),
        Claim(
            f"The folds gave {k} different error rates, and as our estimate we report their mean.",
            f"The folds gave {k} different error rates, and as our estimate we report their "
            "lowest.",
            "The folds' rates differ by chance. Their mean counts every row once, whereas the "
            "lowest is only the luckiest.",
        ),
        Claim(
            "With the labels shuffled, the whole analysis did about as well as the baseline, so "
            "we went on.",
            "With the labels shuffled, the whole analysis always did far better than the baseline, "
            "so we went on.",
            "Shuffled labels leave nothing to find. An analysis that still beats the baseline on "
            "average has a leak.",
        ),
        Claim(
            "We dealt the rows at random, but with each class spread evenly over the folds.",
            "We sorted the rows by their class, and then cut that list into the folds.",
            "Each fold should resemble the whole sample, which stratifying ensures. A fold of one "
            "class is tested by a rule that is short of that class.",
        ),
    )
