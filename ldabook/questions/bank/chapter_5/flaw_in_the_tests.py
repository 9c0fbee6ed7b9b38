from random import Random

from ldabook.questions import Choice
from ldabook.questions.bank._shared import Claim, one_flawed

SECTION = "5.6"


def draw(rng: Random) -> Choice:
    p, kept = rng.choice([30, 40, 50, 60]), rng.randint(3, 6)
    before = rng.choice([60, 70, 80])
    after = before - rng.choice([10, 20])
    return one_flawed(
        rng,
        f"A made-up report chooses {kept} of {p} measurements by forward stepwise selection, and "
        "fits LDA to two classes. Which of its sentences shows a flaw?",
        Claim(
            f"The second step took Wilks' lambda from {before / 100} to {after / 100}, so less was "
            "left unexplained.",
            f"The second step took Wilks' lambda from {after / 100} to {before / 100}, so more of "
            "the scatter was explained.",
            "Wilks' lambda is the share that the classes fail to explain. Small is good, and each "
            "step lowers it.",
            "5.6.2",
        ),
        Claim(
            f"The printed p-value for our {kept} measurements is too small, because the same rows "
            "chose them.",
            f"The printed p-value for our {kept} measurements can be trusted, because each had a "
            "large F to enter.",
            "Among many useless measurements some pass the limit by chance. A test on the rows "
            "that chose them then finds them significant.",
            "5.6.4",
        ),
        Claim(
            f"For an honest error rate, we started again from all {p} measurements in each fold.",
            f"For an honest error rate, we refitted the weights of our {kept} measurements in each "
            "fold.",
            "The selection looks at the labels, so it is part of the fit. A row that helped to "
            "choose the measurements is not new.",
            "5.6.4",
        ),
        Claim(
            "On thousands of fresh rows $T^2$ was highly significant, yet the rule may still make "
            "many errors.",
            "On thousands of fresh rows $T^2$ was highly significant, so the rule must make very "
            "few errors.",
            "The error rate depends on $D$. But $T^2$ also grows with the rows, so with enough of "
            "them any difference is significant.",
            "5.6.1",
        ),
        Claim(
            "A measurement that was never chosen may still differ greatly between the classes.",
            "A measurement that was never chosen must have much the same mean in both classes.",
            "A step asks what a measurement adds to those already in. One that only repeats them "
            "stays out, however good it is alone.",
            "5.6.4",
        ),
    )
