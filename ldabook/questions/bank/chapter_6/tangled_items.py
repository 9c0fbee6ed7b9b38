from fractions import Fraction
from random import Random

from ldabook.questions import Choice, Option, output, paragraphs, require

SECTION = "6.1"


def draw(rng: Random) -> Choice:
    many, edge = rng.choice([70, 80, 90]), rng.choice([-1, 1])
    new, old = rng.randint(2, 4), rng.randint(6, 8)
    day_new = rng.choice([many, 100 - many])
    people = {"day": (day_new, 100 - day_new), "evening": (100 - day_new, day_new)}
    tenths = {"day": (new, old), "evening": (new + edge, old + edge)}
    passed = {k: [n * t // 10 for n, t in zip(people[k], tenths[k], strict=True)] for k in people}
    day, evening = sum(passed["day"]), sum(passed["evening"])
    require(abs(day - evening) >= 4)
    lines = [f"{'passed':8}{'beginners':>11}{'others':>11}"] + [
        f"{k:8}"
        + "".join(f"{f'{p} of {n}':>11}" for p, n in zip(passed[k], people[k], strict=True))
        for k in people
    ]
    overall = f"In all, {day} of 100 passed by day and {evening} of 100 in the evening."
    alike = (
        f"Of beginners, {new}0% passed by day and {new + edge}0% in the evening; of the others, "
        f"{old}0% and {old + edge}0%."
    )

    def option(first: str, second: str) -> Option:
        sums_hold = sum(passed[first]) == max(day, evening)
        shares_hold = all(
            Fraction(passed[second][i], people[second][i])
            == max(Fraction(passed[k][i], people[k][i]) for k in people)
            for i in (0, 1)
        )
        why = {
            (True, True): f"{overall} {alike} The items are tangled: the two times have different "
            "shares of beginners, so the totals alone could not have told us the second part.",
            (True, False): f"The second part fails. Compare shares, and not counts. {alike}",
            (False, True): f"The first part fails. {overall}",
            (False, False): "Add up each row for the first part. For the second, compare the two "
            "*shares* in each column.",
        }[sums_hold, shares_hold]
        return Option(f"Overall, {first}; like for like, {second}.", why)

    truth = "day" if day > evening else "evening", "evening" if edge > 0 else "day"
    return Choice(
        paragraphs(
            "A made-up course is taught by day and again in the evening.",
            output("\n".join(lines)),
            "Which time has the higher pass rate overall? And which has it like for like, when "
            "beginners are compared with beginners and the others with the others?",
        ),
        option(*truth),
        [option(a, b) for a in people for b in people if (a, b) != truth],
    )
