"""An account of some work, of which one step is faulty. Chapter 3 uses it too."""

from collections.abc import Sequence
from dataclasses import dataclass

from ldabook.questions import Choice, Option, paragraphs


@dataclass(frozen=True)
class Step:
    """The step as told when it is `sound` and when it is `faulty`, and why it is so."""

    name: str
    sound: str
    faulty: str
    why_sound: str
    why_faulty: str


def find_the_flaw(opening: str, steps: Sequence[Step], flaw: int) -> Choice:
    story = [f"- {step.faulty if k == flaw else step.sound}" for k, step in enumerate(steps)]
    asked = "Just one step is done wrongly, though others may build on it. Where is the mistake?"
    return Choice(
        paragraphs(opening, "\n".join(story), asked),
        Option(f"In {steps[flaw].name}.", steps[flaw].why_faulty),
        [Option(f"In {step.name}.", step.why_sound) for k, step in enumerate(steps) if k != flaw],
    )
