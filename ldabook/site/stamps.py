"""Hashes of what a build is made from, by which it knows what it need not do again."""

import hashlib
from collections.abc import Iterable
from importlib.metadata import distributions
from pathlib import Path

from ldabook.site.slides.decks import SLIDES, find_decks
from ldabook.workspace import PARTS
from lib import layout


def digest(places: Iterable[Path], also: str = "", without: Path | None = None) -> str:
    """A hash of the names and contents of these files and folders, hidden files aside."""
    total = hashlib.sha256(also.encode())
    for place in places:
        for path in [place, *sorted(place.rglob("*"))]:
            name = path.relative_to(place.parent)
            hidden = any(part.startswith((".", "__pycache__")) for part in name.parts)
            if path.is_file() and not hidden and without not in path.parents:
                total.update(name.as_posix().encode() + hashlib.sha256(path.read_bytes()).digest())
    return total.hexdigest()


def code_digest() -> str:
    """Of what the chapters import: `lib`, the data and the installed packages."""
    packages = sorted(f"{package.name}=={package.version}" for package in distributions())
    return digest([layout.PACKAGE, layout.DATA], also=" ".join(packages))


def book_digest(root: Path, also: str) -> str:
    """Of the book's sources, and of this package, which sets them. Pages only list the decks."""
    places = [*(root / part for part in PARTS), Path(__file__).parents[1]]
    decks = [(deck.address, deck.title) for deck in find_decks(root)]
    return digest(places, f"{also} {decks}", without=root / SLIDES)


def holds(stamp: Path, value: str) -> bool:
    return stamp.is_file() and stamp.read_text() == value
