from random import Random

from ldabook.questions import Choice
from ldabook.questions.bank.chapter_2._flaws import Step, find_the_flaw

SECTION = "3.5"


def draw(rng: Random) -> Choice:
    a, b, c = rng.sample(rng.choice([("oak", "ash", "elm"), ("wheat", "rye", "barley")]), 3)
    first = "For the stage 1 weights, they find Fisher's direction for {} against {}."
    second = "For the stage 2 weights, they find Fisher's direction for {} against {}."
    cut = (
        "They put the stage 2 threshold halfway between the mean scores that {} and {} get from "
        "the stage {} weights."
    )
    count = (
        "In the confusion matrix, the column for {} counts the answers of stage 1. The other "
        "columns count those of stage 2, tried on every case {}."
    )
    steps = [
        Step(
            "the weights of stage 1",
            first.format(a, f"{b} and {c} together"),
            first.format(f"{a} and {b} together", c),
            f"Stage 1 asks whether a case is {a} or not, and those are its two groups.",
            f"Stage 1 asks whether a case is {a} or not. So its two groups must be {a}, and all "
            f"the rest.",
        ),
        Step(
            "the weights of stage 2",
            second.format(b, f"{c} alone"),
            second.format(b, f"{a} and {c} together"),
            f"Stage 2 has only to tell {b} from {c}, so it is right to leave out the third class.",
            f"Stage 2 has only to tell {b} from {c}. The {a} rows would pull its direction away "
            f"from that question.",
        ),
        Step(
            "the threshold of stage 2",
            cut.format(b, c, 2),
            cut.format(b, c, 1),
            "The threshold is on the scale of the weights that it will be used with, as it must "
            "be.",
            "A threshold means something only on the scale of its own weights. The two means must "
            "be scored with those of stage 2.",
        ),
        Step(
            "the confusion matrix",
            count.format(a, f"that stage 1 did not call {a}"),
            count.format(a, f"that really is {b} or {c}"),
            "Each case gets exactly one final label, so the rows add up to the class sizes.",
            "A case that stage 1 gets wrong is then counted twice, or not at all. Stage 2 must "
            "take the cases that stage 1 passes on.",
        ),
    ]
    opening = (
        f"In a made-up project, some students build Fisher's two-stage rule for three kinds of "
        f"plant. Stage 1 is to split off {a}, and stage 2 to tell {b} from {c}."
    )
    return find_the_flaw(opening, steps, rng.randrange(4))
