"""Write a question's numbers, matrices and tables."""

from collections.abc import Iterable
from fractions import Fraction

from ldabook.questions.kinds import Number


def num(value: Number) -> str:
    """For a formula, and never rounded: 5/2 is written 2.5, and 2/3 as a fraction."""
    exact = Fraction(str(value))
    if 10_000 % exact.denominator == 0:
        return f"{float(exact):.4f}".rstrip("0").rstrip(".")
    if isinstance(value, float):
        raise ValueError(f"{value} has over four decimals: round it, or use a Fraction")
    return rf"{'-' if exact < 0 else ''}\tfrac{{{abs(exact.numerator)}}}{{{exact.denominator}}}"


def factor(value: Number) -> str:
    """To follow an operator or be squared: in brackets, if it is negative or a fraction."""
    written = num(value)
    return written if written[0].isdigit() else f"({written})"


def row(values: Iterable[Number]) -> str:
    """A point or a vector, as (1, 2)."""
    return f"({', '.join(map(num, values))})"


def matrix(rows: Iterable[Iterable[Number]]) -> str:
    body = r" \\ ".join(" & ".join(map(num, cells)) for cells in rows)
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


def table(header: Iterable[str], rows: Iterable[Iterable[str | Number]]) -> str:
    top = list(header)
    body = [[cell if isinstance(cell, str) else f"${num(cell)}$" for cell in line] for line in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in [top, ["---"] * len(top), *body])


def output(printed: object) -> str:
    """Code, or what it prints, as a block."""
    return f"```text\n{printed}\n```"


def paragraphs(*parts: str) -> str:
    return "\n\n".join(parts)
