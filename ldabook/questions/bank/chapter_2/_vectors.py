"""Exact arithmetic on pairs of numbers, and its working. Chapter 3 uses it too."""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd
from random import Random

from ldabook.questions import factor, num, require
from ldabook.questions.bank._shared import Matrix, Vector


def point(rng: Random, low: int, high: int) -> list[int]:
    """Two whole numbers, neither of them zero."""
    return rng.choices([entry for entry in range(low, high + 1) if entry], k=2)


def covariance(rng: Random) -> list[list[int]]:
    a, b, c = rng.randint(1, 5), rng.choice([-2, -1, 1, 2]), rng.randint(1, 5)
    require(a * c > b * b)
    return [[a, b], [b, c]]


def dot(a: Vector, b: Vector) -> Fraction:
    return Fraction(sum(x * y for x, y in zip(a, b, strict=True)))


def times(A: Matrix, v: Vector) -> list[Fraction]:
    return [dot(line, v) for line in A]


def minus(a: Vector, b: Vector) -> list[Fraction]:
    return [Fraction(x - y) for x, y in zip(a, b, strict=True)]


def products(a: Vector, b: Vector) -> str:
    """A dot product, worked to its value."""
    terms = [rf"{factor(x)} \times {factor(y)}" for x, y in zip(a, b, strict=True)]
    return f"{' + '.join(terms)} = {num(dot(a, b))}"


def combination(weights: Vector, names: Sequence[str]) -> str:
    """As 2a - b. An empty name makes a constant."""
    terms = [
        ("- " if w < 0 else "+ ") + ("" if w in (1, -1) and name else num(w).lstrip("-")) + name
        for w, name in zip(weights, names, strict=True)
        if w
    ]
    return " ".join(terms).removeprefix("+ ")


def solving(S: Sequence[Sequence[int]], v: Vector, letter: str) -> str:
    """How to find v from S and S v, by elimination."""
    (a, b), (_, c) = S
    sides, names = times(S, v), [f"{letter}_1", f"{letter}_2"]
    by = [c // gcd(b, c), abs(b) // gcd(b, c)]

    def equation(i: int, k: int = 1) -> str:
        return f"${combination([k * entry for entry in S[i]], names)} = {num(k * sides[i])}$"

    scaled = [
        f"The {which} times {by[i]} is {equation(i, by[i])}. "
        for i, which in enumerate(["first", "second"])
        if by[i] != 1
    ]
    left = by[0] * a - by[1] * abs(b)
    found = f"${names[0]} = {num(v[0])}$"
    if left != 1:
        found = f"${left}{names[0]} = {num(left * v[0])}$, so {found}"
    return (
        f"The equations are {equation(0)} and {equation(1)}. {''.join(scaled)}"
        f"{'Subtracting' if b > 0 else 'Adding'} removes ${names[1]}$, and leaves {found}. The "
        f"first equation then says ${combination([a * v[0], b], ['', names[1]])} = "
        f"{num(sides[0])}$, so ${names[1]} = {num(v[1])}$."
    )
