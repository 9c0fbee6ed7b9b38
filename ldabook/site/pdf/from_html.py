"""Read the paragraphs and tables that pandas and `lib.report` show as HTML."""

import re

from bs4 import BeautifulSoup, Tag
from docutils import nodes

Row = list[nodes.entry]


def from_html(markup: str) -> list[nodes.Node]:
    blocks = BeautifulSoup(markup, "html.parser").find_all(["p", "table"])
    return [_table(block) if block.name == "table" else _paragraph(block) for block in blocks]


def _paragraph(tag: Tag) -> nodes.paragraph:
    paragraph = nodes.paragraph()
    for part in tag.children:
        bold = isinstance(part, Tag) and part.name == "strong"
        paragraph += nodes.strong("", part.text) if bold else nodes.Text(part.text)
    return paragraph


def _table(tag: Tag) -> nodes.table:
    head, body = _rows(tag.select("thead tr")), _rows(tag.select("tbody tr"))
    labels = max((len(row.find_all("th")) for row in tag.select("tbody tr")), default=0)
    # pandas aligns everything to the right, but labels read better from the left.
    for row in head + body:
        for entry in row[:labels]:
            entry["classes"] = ["text-left"]
    if labels and len(head) > 1 and not any(entry.astext() for entry in head[-1][labels:]):
        _lift_names(head, labels)
    parts = (
        kind("", *(nodes.row("", *row) for row in rows))
        for kind, rows in ((nodes.thead, head), (nodes.tbody, body))
    )
    return nodes.table("", nodes.tgroup("", *parts))


def _lift_names(head: list[Row], labels: int) -> None:
    """pandas names the index on a line of its own, under the name of the columns. A book names it
    beside the columns' labels, and puts their name above them."""
    names, columns = head.pop(), head[-1]
    above = _entry(columns[labels - 1].astext(), len(names) - labels)
    head[-1:] = [[_entry("", labels), above], names[:labels] + columns[labels:]]


def _entry(text: str, across: int, side: str = "right") -> nodes.entry:
    paragraph = nodes.paragraph("", re.sub(r"(?<!\w)-(?=\d)", "−", text))
    return nodes.entry("", paragraph, morecols=across - 1, classes=[f"text-{side}"])


def _rows(tags: list[Tag]) -> list[Row]:
    """A label that spans several rows stands in the first, above empty ones."""
    rows: list[Row] = [[] for _ in tags]
    for number, tag in enumerate(tags):
        for cell in tag.find_all(["th", "td"]):
            across, down = (int(str(cell.get(span, "1"))) for span in ("colspan", "rowspan"))
            side = "left" if "text-align: left" in str(cell.get("style")) else "right"
            rows[number].append(_entry(cell.text.strip(), across, side))
            for below in rows[number + 1 : number + down]:
                below.append(_entry("", across))
    return rows
