"""Find numbers in a chapter's prose that its code does not bear out.

A number must appear, at the precision written, in an output or in the code of its own section. One
with three or more significant digits may also come from an earlier output. A number that is not
computed, such as a year, is listed in its cell's metadata under "given".
"""

import re
from decimal import Decimal

NUMBER = re.compile(
    r"(?<![\w.])(?<![\w)}] [-−])([-−]?)(\d+(?:,\d{3})*(?:\.\d+)?)(\\?%)?(?!\w|\.\d)"
)
NOT_QUANTITIES = re.compile(
    r"^#.*|^\d+\. |`[^`]*`|\]\([^)]*\)|\\tag\{.*?\}|\([\dA-Z]\.\d+[a-z]?\)"
    r"|[_^]\{[^}]*\}|[_^]\d|\\t?frac\d\d"
    r"|\b(?:chapter|section|exercise|class|stage|step|part)\s\d+(?:\.\d+)*",
    re.IGNORECASE | re.MULTILINE,
)
# These build formulas and name classes far more often than they report a result.
STRUCTURAL = {"0", "1", "2"}


def values(text):
    found = re.findall(r"(?<![\w.])-?\d+\.?\d*(?:e[-+]?\d+)?", text.replace("−", "-"))
    return {Decimal(number) for number in found}


def _printed(cell):
    """The text of a cell's outputs, less the size that a figure reports."""
    texts = [out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell.outputs]
    return " ".join(text for text in texts if not text.startswith("<Figure"))


def _sections(cells):
    """Runs of cells under one heading; a solution belongs to its exercise."""
    section = []
    for cell in cells:
        if cell.cell_type == "markdown" and re.match(r"#{1,3} ", cell.source) and section:
            yield section
            section = []
        section.append(cell)
    yield section


def claims(cell):
    """Each number as written, its value, and whether it carries a minus sign."""
    alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")
    text = NOT_QUANTITIES.sub(" ", cell.source if cell.cell_type == "markdown" else alt)
    text = re.sub(r"(?<=\d)([a-z])\b|(?<=[\w)}] )[-−](?= )", r" \1", text)
    for sign, digits, percent in NUMBER.findall(text):
        if (percent or digits not in STRUCTURAL) and digits not in cell.metadata.get("given", []):
            yield digits, Decimal(digits.replace(",", "")), bool(sign), bool(percent)


def _borne_out(value, negative, percent, evidence):
    half_digit = Decimal(5).scaleb(value.as_tuple().exponent - 1)
    whole_count = value.as_tuple().exponent == 0 and not percent
    for number in evidence:
        for candidate in (number, 100 * number) if percent else (number,):
            gap = abs(abs(candidate) - value)
            if (gap == 0 if whole_count else gap <= half_digit) and (number < 0 or not negative):
                return True
    return False


def unsupported_numbers(notebook):
    earlier, unsupported = set(), []
    # A question's numbers are its own, and tests/questions holds them to `lib`.
    cells = [c for c in notebook.cells if "check-yourself" not in c.metadata.get("tags", ())]
    for section in _sections(cells):
        code = [cell for cell in section if cell.cell_type == "code"]
        printed = values(" ".join(map(_printed, code)))
        nearby = printed | values(" ".join(cell.source for cell in code))
        for cell in section:
            for digits, value, negative, percent in claims(cell):
                distinctive = len(value.as_tuple().digits) >= 3
                evidence = nearby | earlier if distinctive else nearby
                if not _borne_out(value, negative, percent, evidence):
                    unsupported.append(f"{digits} under {section[0].source.splitlines()[0]!r}")
        earlier |= printed
    return unsupported
