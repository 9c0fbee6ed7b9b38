"""Draw every question many times, from fixed seeds."""

import re
from collections import Counter
from functools import cache
from itertools import islice

import pytest
from scipy.stats import chisquare

from ldabook.coursework.prose import to_html
from ldabook.questions import Choice, Pencil, Picture
from ldabook.questions.sources import bank, disagreement

DRAWS, CHECKED = 120, 25
SOURCES = {source.name: source for source in bank()}
each_question = pytest.mark.parametrize("name", SOURCES)


@cache
def draws(name):
    return [SOURCES[name].draw(seed) for seed in range(DRAWS)]


def of_kind(kind):
    return [name for name, source in SOURCES.items() if isinstance(source.draw(0), kind)]


def words(content):
    return content.alt if isinstance(content, Picture) else content


def texts(question):
    if isinstance(question, Pencil):
        return [question.text, question.solution, *question.slips]
    options = question.options.values()
    return [question.text, *(text for o in options for text in (words(o.content), o.why))]


def share_at_extreme(questions, extreme):
    """How often one who always picks the longest (or shortest) option is right."""
    total = 0
    for question in questions:
        lengths = [len(words(option.content)) for option in question.options.values()]
        if lengths[question.place] == extreme(lengths):
            total += 1 / lengths.count(extreme(lengths))
    return total / len(questions)


def test_names_differ():
    assert len(SOURCES) == len(bank())


@each_question
def test_the_key_agrees_with_lib(name):
    for question in draws(name)[:CHECKED]:
        assert disagreement(question) is None
        if isinstance(question, Pencil):
            assert question.by_lib


@each_question
def test_a_seed_gives_the_same_question_again(name):
    assert texts(SOURCES[name].draw(0)) == texts(draws(name)[0])


@each_question
def test_there_are_draws_left_for_exams(name):
    wanted = 40 if isinstance(draws(name)[0], Pencil) else 24
    assert len(list(islice(SOURCES[name].different_draws("test"), wanted))) == wanted


@each_question
def test_the_text_is_well_formed(name):
    for text in {text for question in draws(name) for text in texts(question)}:
        prose = re.sub(r"(?s)```.*?```|`.*?`", "", text)
        assert text.strip() and prose.count("$") % 2 == 0
        assert not re.search(r"[-+] -\d|\.\d{6}|Fraction\(|np\.\w+\d\d\(|\{\w+\}\s*(cm|\.$)", prose)
    for text in texts(draws(name)[0]):
        assert "<code>$" not in to_html(text), "a formula cannot be typeset"


@pytest.mark.parametrize("name", of_kind(Pencil))
def test_a_pencil_problem_is_worked_to_its_answer(name):
    for question in draws(name):
        assert len(question.slips) >= 2
        assert f"{round(float(question.answer), 2):g}" in question.solution
    assert Counter(question.answer for question in draws(name)).most_common(1)[0][1] < 0.4 * DRAWS


@pytest.mark.parametrize("name", of_kind(Choice))
def test_the_options_give_nothing_away(name):
    for question in draws(name):
        options = question.options.values()
        assert len({" ".join(words(o.content).lower().split()) for o in options}) == 4
        assert len({option.why for option in options}) == 4
    places = Counter(question.place for question in draws(name))
    # Over a hundred questions, chance alone fails this once in a hundred seeds.
    assert chisquare([places[place] for place in range(4)]).pvalue > 1e-4
    assert share_at_extreme(draws(name), max) < 0.55
    assert share_at_extreme(draws(name), min) < 0.55
    rights = Counter(question.right.content for question in draws(name))
    assert rights.most_common(1)[0][1] < 0.7 * DRAWS, "the answer can be learnt by heart"
