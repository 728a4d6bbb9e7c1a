"""The distance between several numbers at once, allowing for how they vary together."""

from collections.abc import Sequence

import numpy as np

from reid_sql import arguments, engine
from reid_sql.errors import DataError, warn
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.pairs import Pairs
from reid_sql.pairing.terms import Term
from reid_sql.scoring.columns import SOURCES, derived, score_columns
from reid_sql.scoring.numbers import numbers
from reid_sql.scoring.scores import Scores
from reid_sql.scoring.vectors import vector_term

RIDGE = 1e-6
_SINGULAR_BELOW = 1e-13


def score_mahalanobis(
    pairs: Pairs,
    targets: Sequence[str],
    *,
    cov_from: str = "raw",
    ridge: float = RIDGE,
    squared: bool = False,
    generalized: str = "stop",
) -> Scores:
    """The Mahalanobis distance under the sample covariance of "raw", "anon" or both ("pooled").

    `ridge` is added to the diagonal of the correlation matrix, so units do not matter.
    """
    return score_columns(
        pairs,
        targets,
        generalized,
        lambda linkage, names: mahalanobis_term(linkage, names, cov_from=cov_from, ridge=ridge, squared=squared),
    )


def mahalanobis_term(
    linkage: Linkage, targets: Sequence[str], *, cov_from: str = "raw", ridge: float = RIDGE, squared: bool = False
) -> Term:
    """Each record is whitened once, which leaves a plain Euclidean distance for each pair."""
    arguments.choice("cov_from", cov_from, SOURCES)
    ridge = arguments.number("ridge", ridge, low=0)
    columns = zip(*(numbers(linkage, target) for target in targets), strict=True)
    points = {
        side: engine.table("scoring/points", features=features)
        for side, features in zip(("raw", "anon"), columns, strict=True)
    }
    sources = [table for side, table in points.items() if cov_from in (side, "pooled")]
    with engine.serial():
        found = engine.row("scoring/covariance", tables=sources, width=len(targets))
    varying = _varying(targets, [found[f"varies_{i}"] for i in range(len(targets))], cov_from)
    covariance = np.array([[found[f"covariance_{i}_{j}"] for j in varying] for i in varying])
    label = " + ".join(targets[i] for i in varying)
    coordinates = [
        engine.expression(
            "scoring/whitened",
            addends=[(i, found[f"mean_{i}"], float(factor)) for i, factor in zip(varying, row, strict=True) if factor],
        )
        for row in _whitening(covariance, ridge, label)
    ]
    raw, anon = (derived(side, table, coordinates) for side, table in points.items())
    return vector_term(linkage, label, raw, anon, "squares" if squared else "euclidean")


def _varying(targets: Sequence[str], varies: list[bool], cov_from: str) -> list[int]:
    """A column with a single value has no variance to divide by, and tells no record from another."""
    constant = ", ".join(repr(target) for target, does in zip(targets, varies, strict=True) if not does)
    if not any(varies):
        raise DataError(f"No target varies under cov_from={cov_from!r}: {constant}. Use score_num, or other columns.")
    if constant:
        warn(f"Left out of the Mahalanobis distance, as constant under cov_from={cov_from!r}: {constant}.")
    return [i for i, does in enumerate(varies) if does]


def _whitening(covariance: np.ndarray, ridge: float, label: str) -> np.ndarray:
    """A lower triangle W whose W'W is the inverse of the covariance, ridge included."""
    sd = np.sqrt(np.diag(covariance))
    if not (np.isfinite(covariance).all() and sd.all()):
        raise DataError(f"The values of {label} are too large or too small to square. Rescale those columns.")
    correlation = covariance / np.outer(sd, sd) + ridge * np.eye(len(sd))
    if np.linalg.eigvalsh(correlation)[0] < _SINGULAR_BELOW:
        raise DataError(f"One of {label} follows from the others. Leave it out, or give a ridge such as {RIDGE}.")
    return np.tril(np.linalg.inv(np.linalg.cholesky(correlation))) / sd
