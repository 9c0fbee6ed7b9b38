"""Every question of the bank, on a page as wide as the printed part of A4."""

import pytest

from ldabook.cli import main
from ldabook.questions.sources import bank

# Less the margins, in pixels: A4 is the narrower paper, and Letter the shorter.
WIDTH, HEIGHT = 665, 935
MISFITS = f"""[...document.querySelectorAll("section, .grid")]
    .filter(box => box.scrollWidth > {WIDTH} || box.offsetHeight > {HEIGHT})
    .map(box => box.innerText.slice(0, 100))"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    (course / "secret").write_text("fixed, so that a failure repeats")
    everything = ["--include", *(source.name for source in bank())]
    assert main(["exam", "all", *everything, "--versions", "1", "--course", str(course)]) == 0
    return course / "exams/all"


@pytest.mark.parametrize("file", ["papers/version-01.html", "key.html"])
def test_each_question_fits_on_one_page(folder, page, file):
    page.set_viewport_size({"width": WIDTH, "height": HEIGHT})
    page.emulate_media(media="print")
    page.goto((folder / file).as_uri())
    assert page.locator("section").count() == len(bank())
    assert page.evaluate(MISFITS) == []
    assert page.evaluate("[...document.images].every(image => image.naturalWidth)")
    assert page.locator(":is(msup, msub, mfrac):has(> :nth-child(3))").count() == 0
    assert "$" not in page.inner_text("body")
    assert page.problems == []
