from random import Random

from ldabook.questions import Choice
from ldabook.questions.bank.chapter_2._flaws import Step, find_the_flaw

SECTION = "3.7"


def draw(rng: Random) -> Choice:
    patients, fragments, lead = rng.randint(4, 7), rng.randint(4, 9), rng.randint(2, 4) / 100
    held = "For each fit they hold out {}, and train on the rest."
    scored = "Each fitted rule scores {}."
    area = "For each method they find {}."
    verdict = (
        f"One method leads by {lead}, and the results vary widely from patient to patient. They "
        f"conclude that {{}}."
    )
    steps = [
        Step(
            "what they hold out",
            held.format("every fragment of one VF and one VT patient"),
            held.format("half the fragments of one VF and one VT patient"),
            "Whole patients are held out, so the rule cannot have learnt their quirks.",
            "The other halves are in the training rows, so the rule can learn these patients' "
            "quirks. Hold out whole patients (section 3.7.1).",
        ),
        Step(
            "what they score",
            scored.format("only the fragments that were held out"),
            scored.format("all the fragments of the study"),
            "Only rows that a rule has not seen give it a fair test, even if they are few.",
            "Most of those are its own training rows, which flatter the more flexible method. "
            "Score only what was held out.",
        ),
        Step(
            "how they find the area",
            area.format("an area from each fit's scores, and average these"),
            area.format("one area, from the scores of all the fits together"),
            "Each area compares scores from one fit, which share a scale.",
            "Each fit has its own scale and threshold, so scores from different fits cannot be "
            "compared. Find an area for each, and average (section 3.7.1).",
        ),
        Step(
            "what they conclude",
            verdict.format("this study cannot rank the two methods"),
            verdict.format("it would also lead on new patients"),
            "With so few patients, another study could easily give the other order.",
            "There are many fragments but few patients, and another handful could easily reverse "
            "so small a lead (section 3.7.3).",
        ),
    ]
    opening = (
        f"A made-up study has {patients} patients with the heart rhythm VF and {patients} with VT, "
        f"and {fragments} fragments from each. Its authors compare Fisher's method with minimum "
        f"distance by the area under the ROC curve."
    )
    return find_the_flaw(opening, steps, rng.randrange(4))
