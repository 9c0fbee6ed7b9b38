"""Draw a question's picture in the book's style."""

from io import BytesIO

from ldabook.questions.kinds import Picture

Inches = tuple[float, float]
# Two options fit side by side on a phone.
ABOVE_THE_OPTIONS, AS_AN_OPTION = (4.2, 2.9), (2.1, 1.9)


def drawn(picture: Picture, inches: Inches, kind: str = "png", dpi: int = 160) -> bytes:
    """The bytes of a PNG or PDF file, which are the same on every run."""
    from matplotlib import style
    from matplotlib.figure import Figure

    from lib.plots import STYLE

    undated = {"png": {"Software": None}, "pdf": {"CreationDate": None}}
    with style.context(STYLE):
        figure = Figure(figsize=inches)
        picture.paint(figure.add_subplot())
        figure.savefig(file := BytesIO(), format=kind, dpi=dpi, metadata=undated[kind])
    return file.getvalue()
