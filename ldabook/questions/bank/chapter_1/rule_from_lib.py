from random import Random

from ldabook.questions import Choice, Option, output, paragraphs, require
from ldabook.questions.bank.chapter_1._one_variable import fitted

SECTION = "1.8"


def draw(rng: Random) -> Choice:
    first, second = rng.choice([("ash", "elm"), ("beech", "oak"), ("lime", "yew")])
    w, cut = rng.choice([-4, -3, -2, 2, 3, 4]), rng.randint(5, 9)
    c = w * cut
    require(abs(c) >= 10)
    way, other_way = ("more", "less") if w > 0 else ("less", "more")

    def option(length: int, word: str, why: str) -> Option:
        def holds() -> bool:
            called = fitted(cut + w, cut - w, 2).predict([[length - 0.1], [length + 0.1]])
            return called.tolist() == ([2, 1] if word == "more" else [1, 2])

        return Option(f"Those of {length} cm or {word}.", why, "1.4", holds)

    return Choice(
        paragraphs(
            f"`lib.LDA` is fitted to the lengths, in cm, of made-up leaves. Class 1 is {first} and "
            f"class 2 is {second}.",
            output(f"weights_:   [{w}.]\nthreshold_: {c:.1f}"),
            f"Which leaves does it call {first}?",
        ),
        option(
            cut,
            way,
            rf"Class 1 is chosen when the score reaches the threshold: ${w}x \ge {c}$. Divide both "
            f"sides by ${w}$, which {'keeps' if w > 0 else 'reverses'} the inequality.",
        ),
        wrong=[
            option(
                cut,
                other_way,
                f"Try a leaf of {cut + (-1 if w > 0 else 1)} cm. Its score is ${c - abs(w)}$, "
                "which is below the threshold.",
            ),
            option(
                abs(c),
                way,
                "The threshold is a score, and not a length. Find the length that has that score.",
            ),
            option(
                abs(c),
                other_way,
                "It is the score $wx$ that is compared with the threshold, and not $x$ itself. "
                "The weight's sign decides which leaves score highly.",
            ),
        ],
    )
