"""Every scorer as a plain Python loop, and data that holds every kind of column."""

import math
from collections import Counter
from functools import cache

import numpy as np
import pandas as pd

import reid_sql as reid
from reid_sql.engine.database import run


def table(n, seed, *, kinds=12):
    rng = np.random.default_rng(seed)
    lists = lambda draw: [":".join(map(str, draw(rng.integers(1, 7)))) for _ in range(n)]  # noqa: E731
    x = rng.normal(size=n)
    return pd.DataFrame(
        {
            "ROW_NUMBER": range(n),
            "x": x.round(3),
            "y": (100 * x + rng.normal(0, 40, n)).round(2),
            "count": rng.poisson(3, n) ** 2,
            "town": rng.choice(list("abcde"), n, p=[0.5, 0.2, 0.15, 0.1, 0.05]),
            "job": rng.choice(list("pqr"), n),
            "name": ["".join(rng.choice(list("abé田"), rng.integers(1, 7))) for _ in range(n)],
            "amounts": lists(lambda k: rng.lognormal(size=k).round(2)),
            "basket": lists(lambda k: rng.integers(0, kinds, k)),
        }
    )


def pair_of(n_raw, n_anon, seed=0, **options):
    return table(n_raw, seed, **options), table(n_anon, seed + 1, **options)


def matrix(scores, fill=np.nan):
    """A row per ANON record and a column per RAW record."""
    return scores.df().pivot(index="ANON_ROW_NUMBER", columns="RAW_ROW_NUMBER", values="SCORE").fillna(fill).to_numpy()


def every_pair(score, raw_values, anon_values):
    return np.array([[score(r, a) for r in raw_values] for a in anon_values], float)


@cache
def edits(r, a):
    if not r or not a:
        return len(r + a)
    return min(edits(r[1:], a) + 1, edits(r, a[1:]) + 1, edits(r[1:], a[1:]) + (r[0] != a[0]))


def numbers(text):
    return [float(item) for item in text.split(":")]


def items(text):
    return [item for item in text.split(":") if item]


def set_distance(r, a, method="jaccard", alpha=1, beta=1, multiset=False):
    r, a = (Counter(items(x) if multiset else set(items(x))) for x in (r, a))
    if not r and not a:
        return 0
    i, x, y = (r & a).total(), (r - a).total(), (a - r).total()
    rest = {"jaccard": x + y, "dice": (x + y) / 2, "overlap": min(x, y), "tversky": alpha * x + beta * y}[method]
    return 1 - i / (i + rest) if i else 1


def profile_distance(r, a, bins=None, shape_only=True, metric="l1"):
    r, a = (Counter(item for item in items(x) if bins is None or int(item) in bins) for x in (r, a))
    units = [max(x.total(), 1) if shape_only else 1 for x in (r, a)]
    return sum(abs(r[item] / units[0] - a[item] / units[1]) ** int(metric[1]) for item in r | a)


def amount_distance(r, a, method="log_ratio"):
    if method == "log_ratio":
        return abs(math.log1p(r) - math.log1p(a))
    return abs(r - a) / (max(r, a, 1) if method == "relative" else 1)


def _counted(raw, anon, source):
    return {"raw": raw, "anon": anon, "pooled": pd.concat([raw, anon])}[source]


def _idf(raw, anon, target, source="anon", weight="idf"):
    counted = list(_counted(raw, anon, source)[target])

    def cost(value):
        c = max(counted.count(value), 1)
        return {"idf": math.log(len(counted) / c), "inv_log": 1 / math.log(c + 1), "inv": 1 / c, "none": 1}[weight]

    return every_pair(lambda r, a: (r != a) * cost(a), raw[target], anon[target])


def _mahalanobis(raw, anon, targets, cov_from="raw", ridge=1e-6, squared=False):
    covariance = _counted(raw, anon, cov_from)[targets].cov().to_numpy()
    inverse = np.linalg.inv(covariance + ridge * np.diag(np.diag(covariance)))
    squares = every_pair(lambda r, a: (r - a) @ inverse @ (r - a), raw[targets].to_numpy(), anon[targets].to_numpy())
    return squares if squared else np.sqrt(squares)


def _on_cells(score, prepare=lambda column: column):
    return lambda raw, anon, target, **options: every_pair(
        lambda r, a: score(r, a, **options), prepare(raw[target]), prepare(anon[target])
    )


ORACLES = {
    "num": _on_cells(lambda r, a: abs(r - a)),
    "num_rank": _on_cells(lambda r, a: abs(r - a), lambda column: column.rank(method="min")),
    "char": _on_cells(edits),
    "dist": _on_cells(
        lambda r, a: ((r - a) ** 2).sum(), lambda column: [np.quantile(numbers(x), np.arange(10) / 9) for x in column]
    ),
    "idf": _idf,
    "idf_match": lambda raw, anon, targets, **options: sum(_idf(raw, anon, name, **options) for name in targets),
    "jaccard": _on_cells(set_distance),
    "profile": _on_cells(profile_distance),
    "count": _on_cells(amount_distance),
    "span": _on_cells(amount_distance, lambda column: [np.ptp(numbers(x)) for x in column]),
    "mahalanobis": _mahalanobis,
}


def expected(scorer, raw, anon, target, **options):
    return ORACLES[scorer](raw, anon, target, **options)


def scored(scorer, pairs, target, **options):
    return getattr(reid, f"score_{scorer}")(pairs, target, **options)


def normalized(scores, method):
    """NaN marks a pair that is no candidate."""
    flat = pd.Series(scores.ravel())
    if method == "rank":
        flat = (flat.round(10).rank() - 1) / (flat.count() - 1)
    else:
        flat = (
            (flat - flat.min()) / (flat.max() - flat.min()) if method == "range" else (flat - flat.mean()) / flat.std()
        )
    return flat.to_numpy().reshape(scores.shape)


def success(scores):
    """The expected share of rows whose least score is on the diagonal, ties drawn evenly."""
    best = np.isclose(scores, np.nanmin(scores, axis=1, keepdims=True), rtol=1e-9, atol=1e-12)
    return (np.diagonal(best) / best.sum(axis=1)[: min(scores.shape)]).sum() / len(scores)


def promised(scores):
    """The floor under each pair's score that a search may rely on, in the form of `matrix`."""
    plan = scores.plan()
    floor = plan.constant
    for weight, term in plan.parts:
        gaps = []
        for axis in term.axes:
            raw, anon = (_values(feature) for feature in (axis.raw, axis.anon))
            gaps.append(axis.rate * (anon[:, None] != raw if axis.labels else abs(anon[:, None] - raw)))
        total = sum(gap if term.norm == "sum" else gap**2 for gap in gaps)
        floor = floor + weight * (term.least + (np.sqrt(total) if term.norm == "euclidean" else total))
    return floor


def _values(feature):
    return np.array([row["x"] for row in run(f"SELECT {feature.value} AS x FROM {feature.table} ORDER BY record")])
