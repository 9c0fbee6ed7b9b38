from random import Random

from ldabook.questions import Choice
from ldabook.questions.bank._shared import Claim, one_flawed

SECTION = "5.7"


def draw(rng: Random) -> Choice:
    p, k, odds = rng.randint(5, 12), rng.choice([5, 7, 9]), rng.randint(3, 5)
    return one_flawed(
        rng,
        f"A made-up report compares LDA with its relatives, on two classes with {p} measurements. "
        "Which of its sentences is mistaken?",
        Claim(
            "Plain logistic regression found no best weights, because a flat boundary parts our "
            "classes perfectly.",
            "Plain logistic regression found no best weights, because it requires both our classes "
            "to be normal.",
            "Logistic regression assumes nothing about normal classes. Its search never ends when "
            "every row is on its own side, for then larger weights are always better.",
            "5.7.1",
        ),
        Claim(
            f"One column multiplied a case's odds by {odds}. With a copy of it as well, naive "
            f"Bayes multiplies them by {odds**2}.",
            f"One column multiplied a case's odds by {odds}. With a copy of it as well, naive "
            f"Bayes still multiplies them by {odds}.",
            "Naive Bayes multiplies the likelihoods as if the columns were independent, so it "
            "counts repeated evidence twice.",
            "5.7.2",
        ),
        Claim(
            "Changing one column from metres to millimetres can change the labels from nearest "
            "neighbours, but not LDA's.",
            "Changing one column from metres to millimetres can change the labels from LDA, but "
            "not nearest neighbours'.",
            "LDA's weights make up for the units. Nearest neighbours uses ordinary distances, in "
            "which large numbers drown the rest.",
            "5.7.3",
        ),
        Claim(
            f"The boundary of nearest neighbours followed single rows, so we smoothed it by going "
            f"from 3 voters to {k}.",
            "The boundary of nearest neighbours followed single rows, so we smoothed it by going "
            "from 3 voters to 1.",
            "The fewer the voters, the more one row can decide. More voters smooth the boundary.",
            "5.7.3",
        ),
        Claim(
            "The first principal component holds 90% of the variance, yet it may miss how the "
            "classes differ.",
            "The first principal component holds 90% of the variance, so it must show how the "
            "classes differ.",
            "PCA never sees the labels. It takes the long axis of the whole cloud, and the classes "
            "may differ across it.",
            "5.7.4",
        ),
    )
