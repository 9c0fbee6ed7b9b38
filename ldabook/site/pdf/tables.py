"""Lay out a table: at its natural width, or with its prose wrapped, or else in two halves."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate

from docutils import nodes
from scipy.optimize import brentq

# Widths are estimates, in letters of the tables' type. TeX measures the columns that do not wrap.
LINE, GAP, MONOSPACED, BOLD = 92, 2.5, 1.05, 1.12
MOST_UNBROKEN_LINES = 16
# What is left of a formula without these has about a letter for each symbol.
UNSEEN = re.compile(r"\\(?:begin|end)\{\w+|\\math\w+|[{}_^ \\]|(?<=\\\w)\w+")
TALL = re.compile(r"frac|matrix}")
CYRILLIC = re.compile(r"[\u0400-\u04ff]")


@dataclass(frozen=True)
class Cell:
    latex: str
    columns: range
    words: list[float]  # the widths of the pieces between which a line may break
    to_the_right: bool

    @property
    def width(self) -> float:
        return sum(self.words) + 0.6 * (len(self.words) - 1)


Row = list[Cell]


def latex_table(table: nodes.table, render: Callable[[nodes.Element], str]) -> str:
    head = _rows(table.next_node(nodes.thead), render, BOLD)
    return _laid_out(head, _rows(table.next_node(nodes.tbody), render, 1))


def _rows(
    part: nodes.Element | None, render: Callable[[nodes.Element], str], scale: float
) -> list[Row]:
    rows = []
    for row in part.findall(nodes.row) if part else ():
        cells: Row = []
        for entry in row.findall(nodes.entry):
            start = cells[-1].columns.stop if cells else 0
            columns = range(start, start + entry.get("morecols", 0) + 1)
            words = [scale * width for width in _words(entry)]
            right = "text-right" in entry["classes"]
            cells.append(Cell(render(entry).strip(), columns, words, right))
        rows.append(cells)
    return rows


def text_width(node: nodes.Element) -> float:
    return sum(width + 1 for width in _words(node))


def _words(entry: nodes.Element) -> list[float]:
    widths: list[float] = []
    for text in entry.findall(nodes.Text):
        if isinstance(text.parent, nodes.math):
            widths.append(1.4 * max(len(UNSEEN.sub("", row)) for row in text.split(r"\\")))
        else:
            scale = MONOSPACED if isinstance(text.parent, nodes.literal) else 1
            wide = re.sub(r"[\u3000-\u9fff]", "mm ", text)
            widths += [scale * (len(w) + 0.15 * len(CYRILLIC.findall(w))) for w in wide.split()]
    return widths


def _laid_out(head: list[Row], body: list[Row]) -> str:
    every = [cell for row in head + body for cell in row]
    numbers = sorted({k for cell in every for k in cell.columns})
    columns = {k: [cell for cell in every if cell.columns == range(k, k + 1)] for k in numbers}
    room = LINE - GAP * (len(numbers) - 1)
    natural = {k: max([0, *(cell.width for cell in cells)]) for k, cells in columns.items()}
    least = {k: max([0, *(w for c in cells for w in c.words)]) + 1 for k, cells in columns.items()}

    def widths(level: float) -> dict[int, float]:
        """Room goes where the most text is, but less than in proportion, which keeps rows low."""
        claims = {k: (sum(sum(c.words) for c in cells) + 1) ** 0.7 for k, cells in columns.items()}
        return {k: min(natural[k], max(least[k], level * claims[k])) for k in numbers}

    def excess(level: float) -> float:
        return sum(widths(level).values()) - room

    if excess(0) >= 0:
        cuts = [k for k in numbers[2:] if all(k not in cell.columns[1:] for cell in every)]
        if cuts:
            cut = min(cuts, key=lambda k: abs(k - numbers[len(numbers) // 2]))
            halves = range(cut), [numbers[0], *range(cut, numbers[-1] + 1)]
            return "".join(_laid_out(_within(head, half), _within(body, half)) for half in halves)
    chosen = widths(brentq(excess, 0, LINE)) if excess(0) < 0 < excess(LINE) else natural
    wrapped = {k: width for k, width in chosen.items() if width < natural[k]}

    def kind(k: int) -> str:
        side = "r" if columns[k] and columns[k][-1].to_the_right else "l"
        if k not in wrapped:
            return side
        return f"{side.upper()}{{{wrapped[k] * len(wrapped) / sum(wrapped.values()):.4f}}}"

    lines = sum(max(c.width // wrapped.get(c.columns[0], LINE) + 1 for c in row) for row in body)
    shape = "long" if lines > MOST_UNBROKEN_LINES else "short"
    command = f"{shape}{'wrapped' if wrapped else 'natural'}table"
    top = "".join(_line(row, r"\bfseries ") for row in head if any(cell.words for cell in row))
    top = "\\toprule\n" + (f"{top}\\midrule\n" if top else "")
    tall = wrapped or any(TALL.search(cell.latex) for cell in every)
    rows = (r"\rowgap " if tall else "").join(map(_line, body))
    return f"\n\\{command}{{@{{}}{''.join(map(kind, numbers))}@{{}}}}{{{top}}}{{{rows}}}\n"


def _within(rows: list[Row], numbers: range | list[int]) -> list[Row]:
    """These columns alone."""
    kept = []
    for row in rows:
        spans = [(cell, [k for k in cell.columns if k in numbers]) for cell in row]
        kept.append([replace(cell, columns=range(ks[0], ks[-1] + 1)) for cell, ks in spans if ks])
    return kept


def _line(row: Row, style: str = "") -> str:
    texts = [
        rf"\multicolumn{{{len(cell.columns)}}}{{c}}{{{style}{cell.latex}}}"
        if len(cell.columns) > 1
        else f"{style}{{}}{cell.latex}"
        for cell in row
    ]
    ends = accumulate(len(cell.columns) for cell in row)
    rules = [
        rf"\cmidrule(l){{{end - len(cell.columns) + 1}-{end}}}"
        for cell, end in zip(row, ends, strict=True)
        if len(cell.columns) > 1 and cell.words
    ]
    return " & ".join(texts) + "\\\\" + "".join(rules) + "\n"
