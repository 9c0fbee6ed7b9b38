"""Find results that were typed into a deck, where they could drift from the chapter.

A deck may type what its chapter's prose states and does not compute: an input that stands in the
code, or a number that the cell lists as "given". A small count can match one of those by chance.
"""

import re

import nbformat
from nbformat.v4 import new_markdown_cell
from prose_numbers import claims, values

from ldabook.site.slides.markup import REFERENCE

# The length of a lecture, a slide's number, and the spacing in a formula.
NOT_RESULTS = re.compile(r"Plan on \d+ minutes[^.]*|\bslide \d+|\\\\\[[^\]]*\]")


def _inputs(notebook):
    in_code = values(" ".join(cell.source for cell in notebook.cells if cell.cell_type == "code"))
    found = [claim for cell in notebook.cells for claim in claims(cell)]
    stated = {value for _, value, *_ in found} | {v / 100 for _, v, _, percent in found if percent}
    given = [text for cell in notebook.cells for text in cell.metadata.get("given", [])]
    return stated & {*map(abs, in_code)} | values(" ".join(given).replace(",", ""))


def typed_results(deck):
    inputs = _inputs(nbformat.read(deck.chapter, 4))
    text = REFERENCE.sub(" ", deck.source.read_text("utf-8"))
    text = NOT_RESULTS.sub(lambda found: "\n" * found[0].count("\n"), text)
    return [
        f"{deck.source.name}:{number}: {digits}"
        for number, line in enumerate(text.split("\n"), start=1)
        for digits, value, *_ in claims(new_markdown_cell(line.lstrip("# ")))
        if value not in inputs
    ]
