"""Tables as the chapters print them, and the rows behind a table. Chapter 3 uses them too."""

from collections.abc import Mapping, Sequence

import numpy as np

from ldabook.questions import output


def printout(
    rows: Mapping[str, Sequence[float]],
    columns: Sequence[str],
    top: str | None = None,
    side: str | None = None,
) -> str:
    """`top` names the columns, and `side` the rows."""
    import pandas as pd

    index, header = pd.Index(rows, name=side), pd.Index(columns, name=top)
    return output(pd.DataFrame(list(rows.values()), index, header).to_string())


def labels(counts: Sequence[Sequence[int]]) -> tuple[np.ndarray, np.ndarray]:
    """The true and the predicted labels, 0 or 1, that give this confusion matrix."""
    cells = np.ravel(counts)
    return np.repeat([0, 0, 1, 1], cells), np.repeat([0, 1, 0, 1], cells)
