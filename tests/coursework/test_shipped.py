"""What must hold for every assignment that comes with the book."""

import nbformat
import pytest
from classroom import cell, hand_in, handout, need_sandbox, new_course, solved
from support import ROOT

from ldabook.coursework.assignment import Assignment, is_solution
from ldabook.coursework.course import Course
from ldabook.coursework.grade import grade
from ldabook.coursework.records import Records

SOURCES = sorted((ROOT / "coursework").glob("*.ipynb"))
pytestmark = pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)


def test_right_is_full_and_a_neighbours_numbers_are_wrong(source, tmp_path):
    need_sandbox()
    name = source.stem
    course = new_course(tmp_path, {"own": "", "copier": ""}, name, shipped=True)
    hand_in(tmp_path / "in/own.ipynb", solved(course, "own", name))
    copied = solved(course, "copier", name)
    neighbours = cell(handout(course, "own", name), "data").source.replace("STUDENT_ID", "_")
    after_data = copied.cells.index(cell(copied, "data")) + 1
    copied.cells.insert(after_data, nbformat.v4.new_code_cell(neighbours))
    hand_in(tmp_path / "in/copier.ipynb", copied)
    grade(name, tmp_path / "in", course)
    own, copier = map(Records(Course(course), name).work, ["own", "copier"])
    assert not any(own.result.faults.values()) and not own.result.flagged and not own.result.errors
    assert copier.earned < own.earned


def test_every_student_gets_a_fair_variant_that_links_to_real_sections(source):
    assignment = Assignment(source)
    variants = [assignment.draw_data("id", seed) for seed in range(12)]
    assert len(set(variants)) == 12
    for answer in assignment.answers(variants[0], 0).values():
        chapter = next(ROOT.glob(f"book/*{answer.section[0]}-*.ipynb")).read_text("utf-8")
        assert f"## {answer.section} " in chapter


def test_no_solution_is_handed_out(source, tmp_path):
    course = new_course(tmp_path, {"a": ""}, source.stem, shipped=True)
    personal = course / "release" / source.stem
    (released,) = [path for path in personal.rglob("*") if path.is_file()]
    notebook = nbformat.read(released, 4)
    text = "\n".join(c.source for c in notebook.cells)
    secrets = ("key.", "ldabook", "SOLUTION", "Rubric")
    assert not [word for word in secrets if word in text]
    assert "rng" not in cell(notebook, "data").source
    assert not any(c.get("outputs") for c in notebook.cells)
    assert all("YOUR " in c.source for c in notebook.cells if is_solution(c))
