import lib
from ldabook.questions import num
from ldabook.questions.bank._shared import summary
from ldabook.questions.kinds import Number


def fitted(m1: Number, m2: Number, variance: Number) -> "lib.LDA":
    """The rule for two classes of one size, with these means and this pooled variance."""
    return lib.LDA().fit_summary(summary([[m1], [m2]], [[variance]]))


def line(w: Number, c: Number) -> str:
    """wx − c, with its signs tidied."""
    times_x = "x" if abs(w) == 1 else f"{num(w if w > 0 else -w)}x"
    return f"{times_x} - {num(c)}" if w > 0 else f"{num(-c)} - {times_x}"
