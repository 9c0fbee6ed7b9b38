from random import Random

from ldabook.questions import Choice
from ldabook.questions.bank.chapter_2._flaws import Step, find_the_flaw

SECTION = "2.5"


def draw(rng: Random) -> Choice:
    n, percent = rng.choice([100, 200]), rng.choice([20, 25, 30, 35, 65, 70, 75, 80])
    larger, smaller = ("ill", "healthy") if percent > 50 else ("healthy", "ill")
    share, error = max(percent, 100 - percent) / 100, 0.04 if n == 100 else 0.03
    test = (
        "To estimate the accuracy on new patients, they classify each patient by a rule fitted to "
        "{}."
    )
    baseline = "As the baseline to beat, they take the accuracy of calling everybody {}."
    resample = (
        "For the bootstrap, each resample draws {} patients, putting each back before the next "
        "draw."
    )
    interval = (
        "They find a standard error of {}, and give a 95% interval that reaches about {} on each "
        "side of the accuracy."
    )
    steps = [
        Step(
            "the test of the rule",
            test.format(f"the other {n - 1}"),
            test.format(f"all {n}"),
            "No patient helps to fit the rule that classifies them. That is leave-one-out, a fair "
            "test.",
            "Each patient helped to fit the rule that classifies them, so the accuracy is too "
            "kind. Hold the patient out (section 2.5.3).",
        ),
        Step(
            "the choice of baseline",
            baseline.format(larger),
            baseline.format(smaller),
            f"Most of these patients are {larger}, so that is the best that can be done with no "
            f"measurements.",
            f"The baseline must name the larger class. Calling everybody {larger} already has the "
            f"accuracy {share} (section 2.5.2).",
        ),
        Step(
            "the drawing of resamples",
            resample.format(n),
            resample.format(5 * n),
            "A resample should be as large as the sample, and some patients are meant to appear "
            "twice.",
            f"A resample imitates another sample of {n}, and must be of that size. Larger ones "
            f"vary less, which makes the standard error too small (section 2.5.4).",
        ),
        Step(
            "the width of the interval",
            interval.format(error, 2 * error),
            interval.format(error, error),
            "A 95% interval reaches 1.96 standard errors on each side, and this one does.",
            f"That is one standard error. A 95% interval reaches 1.96 of them, about {2 * error}, "
            f"on each side (section 2.5.4).",
        ),
    ]
    opening = (
        f"In a made-up study of {n} patients, {n * percent // 100} are ill and the rest healthy. "
        f"The authors judge an LDA rule as follows."
    )
    return find_the_flaw(opening, steps, rng.randrange(4))
