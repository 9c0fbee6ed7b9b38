"""How a chapter's sections are reshaped for the page and for paper."""

from docutils import nodes
from docutils.utils import new_document

from ldabook.site.pages.sections import shape_sections


def test_questions_after_a_slip_stand_outside_its_box():
    box, text = nodes.container(classes=["check-yourself"]), nodes.paragraph("", "Do not.")
    slip = nodes.section("", nodes.title("", "Slip: the sign"), text, box)
    section = nodes.section("", nodes.title("", "2.6 A check"), slip)
    chapter = new_document("chapter")
    chapter += section
    shape_sections(None, chapter)
    assert section.children[1:] == [slip, box]
    assert slip.children[1:] == [text]
