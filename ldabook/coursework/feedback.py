"""A student's feedback: one small page that needs nothing else."""

import re

import nbformat
from jinja2 import Environment, PackageLoader

from ldabook.coursework.course import Course
from ldabook.coursework.files import write_whole
from ldabook.coursework.prose import shortened, to_html
from ldabook.coursework.records import Records, Work
from ldabook.coursework.wording import wording
from ldabook.workspace import ORIGINAL

TEMPLATES = Environment(
    loader=PackageLoader("ldabook.coursework"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(prose=to_html, shortened=shortened, points=lambda points: f"{points:g}")


def _section_link(course: Course, section: str) -> str | None:
    number = section.partition(".")[0]
    chapters = ORIGINAL.glob("book/*.ipynb")
    chapter = next(
        (path for path in chapters if path.name.lstrip("0").startswith(f"{number}-")), None
    )
    anchor = "section-" + section.replace(".", "-").lower()
    return f"{course.book_url}book/{chapter.stem}.html#{anchor}" if chapter else None


def feedback_page(records: Records, work: Work) -> str:
    return TEMPLATES.get_template("feedback.html").render(
        assignment=records.name,
        most=records.most,
        work=work,
        wording=lambda question: wording(records.assignment, question),
        link=lambda section: _section_link(records.course, section),
    )


def feedback_notebook(records: Records, work: Work) -> str:
    """The page as one cell. Jupyter drops MathML, but typesets the formulas as they were typed."""
    body = feedback_page(records, work).partition("</style>")[2].removesuffix("</html>")
    body = re.sub(r'<math alttext="([^"]*)".*?</math>', r"$\1$", body, flags=re.DOTALL)
    # After an empty line, Markdown would take a student's text for markup.
    body = re.sub(r"\n(?=\s*\n)", "&#10;", body.strip()).replace("section>", "div>")
    cell = nbformat.v4.new_markdown_cell(f"<div>\n{body}\n</div>", id="feedback")
    return nbformat.writes(nbformat.v4.new_notebook(cells=[cell]))


def write_feedback(records: Records, work: Work) -> None:
    path = records.course.folder / "feedback" / records.name / f"{work.student}.html"
    write_whole(path, feedback_page(records, work))
