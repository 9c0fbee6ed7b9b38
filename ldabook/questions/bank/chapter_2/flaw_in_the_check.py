from random import Random

from ldabook.questions import Choice
from ldabook.questions.bank.chapter_2._flaws import Step, find_the_flaw

SECTION = "2.6"


def draw(rng: Random) -> Choice:
    n, D = 10 * rng.randint(4, 12), rng.randint(2, 4)
    coded = (
        "They code their labels and `lib`'s as 0 and 1, and subtract. The differences {}, so they "
        "say that the labels agree."
    )
    rounding = (
        "Their posteriors differ from `lib`'s by up to $10^{{-{}}}$, which they put down to the "
        "computer's rounding."
    )
    divisor = (
        "A second program divides the scatter by {} to get $S$. They expect its weights to be "
        "${}/{}$ times theirs."
    )
    scale = (
        "A third prints `LD1`. They expect that to be their weights divided by {}, perhaps with "
        "all signs reversed."
    )
    steps = [
        Step(
            "the comparison of labels",
            coded.format("have squares that add up to 0"),
            coded.format("have a mean of exactly 0"),
            "Squares cannot cancel, so their sum counts the labels that differ.",
            "Differences of opposite sign cancel, so this shows only that the rules choose each "
            "class equally often. Count the labels that differ.",
        ),
        Step(
            "the allowance for rounding",
            rounding.format(rng.randint(14, 15)),
            rounding.format(rng.randint(2, 3)),
            "Computers round at about the sixteenth digit, so right answers can differ by that "
            "much.",
            "Computers round at about the sixteenth digit. So large a difference needs another "
            "explanation, such as a slip or another convention.",
        ),
        Step(
            "the effect of the divisor",
            divisor.format(n, n, n - 2),
            divisor.format(n, n - 2, n),
            "A larger divisor makes $S$ smaller, and dividing by a smaller $S$ makes the weights "
            "larger.",
            f"It is $S$ that shrinks by that factor. The weights are divided by $S$, so they grow, "
            f"by ${n}/{n - 2}$.",
        ),
        Step(
            "the change of scale to `LD1`",
            scale.format(D),
            scale.format(D**2),
            f"Their score has the SD $D = {D}$, and `LD1` has an SD of 1 and either sign.",
            f"That is the score's variance. To make its SD 1, divide by $D = {D}$, as formula "
            f"(2.6) says.",
        ),
    ]
    opening = (
        f"Some students fit LDA by hand to {n} made-up rows of two classes, and find $D^2 = "
        f"{D**2}$. Then they check their work."
    )
    return find_the_flaw(opening, steps, rng.randrange(4))
