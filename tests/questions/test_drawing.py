"""What the bank does with a question's file, faulty ones included."""

from fractions import Fraction
from pathlib import Path

import pytest

from ldabook import UserError
from ldabook.questions import Choice, Option, Pencil, factor, num
from ldabook.questions.sources import Source, disagreement


def source(make):
    return Source(Path("mine.py"), "1.2", make)


def test_numbers_are_redrawn_until_the_answer_is_clean_and_no_slip_gives_it():
    def third(rng):
        top = rng.randrange(10)
        return Pencil("?", Fraction(top, 3), "", {"Squared.": Fraction(top, 3) ** 2})

    assert {source(third).draw(seed).answer for seed in range(50)} == {2, 3}


@pytest.mark.parametrize(
    "question",
    [Pencil("?", Fraction(1, 3), ""), Choice("?", Option("Yes", ""), [Option("Yes", "")])],
)
def test_a_question_that_is_never_usable_is_refused_by_name(question):
    with pytest.raises(UserError, match=r"mine\.py gave no usable question"):
        source(lambda rng: question).draw(0)


def test_a_wrong_key_is_noticed():
    assert disagreement(Pencil("?", 2, "", by_lib=lambda: 2.0)) is None
    assert "2.001" in disagreement(Pencil("?", 2, "", by_lib=lambda: 2.001))
    true, false = Option("true", "", holds=lambda: True), Option("false", "", holds=lambda: False)
    also_true = Option("also true", "", holds=lambda: True)
    assert disagreement(Choice("?", true, [false])) is None
    assert "also true" in disagreement(Choice("?", true, [false, also_true]))
    assert "false" in disagreement(Choice("?", false, [Option("unknown", "")]))


def test_different_draws_end_when_there_are_no_more():
    draws = source(lambda rng: Pencil(f"{(n := rng.randrange(3))}?", n, "")).different_draws(0)
    assert sorted(question.answer for question in draws) == [0, 1, 2]


def test_numbers_are_written_exactly():
    values = [100, 0, Fraction(5, 2), -0.125, Fraction(-2, 3)]
    assert [num(value) for value in values] == ["100", "0", "2.5", "-0.125", r"-\tfrac{2}{3}"]
    assert [factor(3), factor(-3)] == ["3", "(-3)"]
    with pytest.raises(ValueError, match="round it"):
        num(1 / 3)
