"""Times every scorer, from the two tables to `reid_evaluate`, at 1,000 and 10,000 records a side.

Usage: python benchmarks/scorers.py [SIZE...] [NAME...]

Times are CPU seconds. "SciPy / ours" is the time of the same attack in NumPy and SciPy over ours.
A NAME picks the rows that start with it.
"""

import sys
import time
import warnings

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.spatial.distance import cdist

import reid_sql as reid
from reid_sql import examples

MIXED = {"age": "num", "income": "rank", "zip": "char", "job": "idf", "town": "idf", "visits": "count", "spend": "dist"}
BODY = ["age", "income", "height", "weight"]
SCORERS = {
    "num": lambda pairs: reid.score_num(pairs, "income"),
    "num_rank": lambda pairs: reid.score_num_rank(pairs, "income"),
    "char, 32 codes": lambda pairs: reid.score_char(pairs, "zip"),
    "char, names": lambda pairs: reid.score_char(pairs, "name"),
    "char, all distinct": lambda pairs: reid.score_char(pairs, "full_name"),
    "dist": lambda pairs: reid.score_dist(pairs, "spend"),
    "idf": lambda pairs: reid.score_idf(pairs, "name"),
    "idf_match": lambda pairs: reid.score_idf_match(pairs, ["sex", "zip", "job", "diagnosis", "name"]),
    "jaccard, 300 items": lambda pairs: reid.score_jaccard(pairs, "basket"),
    "jaccard, long tail": lambda pairs: reid.score_jaccard(pairs, "pages"),
    "minhash, 300 items": lambda pairs: reid.score_minhash(pairs, "basket"),
    "minhash, long tail": lambda pairs: reid.score_minhash(pairs, "pages"),
    "count": lambda pairs: reid.score_count(pairs, "visits"),
    "span": lambda pairs: reid.score_span(pairs, "spend"),
    "profile, 24 bins": lambda pairs: reid.score_profile(pairs, "hours"),
    "profile, 300 bins": lambda pairs: reid.score_profile(pairs, "basket"),
    "mahalanobis": lambda pairs: reid.score_mahalanobis(pairs, BODY),
    "multi, 4 numbers": lambda pairs: reid.score_multi(pairs, BODY),
    "multi, 4 numbers, zscore": lambda pairs: reid.score_multi(pairs, BODY, normalize="zscore"),
    "multi, 4 numbers, rank": lambda pairs: reid.score_multi(pairs, BODY, normalize="rank"),
    "multi, 7 mixed columns": lambda pairs: reid.score_multi(pairs, MIXED),
}


def tables(n):
    rng = np.random.default_rng(0)
    people, shoppers = examples.people(n), examples.shoppers(n)
    full_names = shoppers["name"] + " " + shoppers["name"].to_numpy()[::-1]
    pages = np.floor(100_000 ** rng.random((n, 12)) + 20 * rng.random((n, 12))).astype(int)
    raw = people.merge(shoppers.assign(full_name=full_names, pages=[":".join(map(str, row)) for row in pages]))
    seen = examples.shoppers(n, kept=0.7).assign(
        full_name=[name[:cut] + name[cut + 1 :] for name, cut in zip(full_names, rng.integers(0, 20, n), strict=True)],
        pages=[":".join(map(str, row[:8])) for row in pages],
    )
    return raw, examples.masked(people, strength=0.1).merge(seen).sort_values("id")


def on_points(points, metric):
    """`points` gives the coordinates of RAW and of ANON."""

    def prepare(raw, anon):
        raw_points, anon_points = map(np.ascontiguousarray, points(raw, anon))
        return lambda rows: cdist(anon_points[rows], raw_points, metric)

    return prepare


def counts(raw, anon, column):
    items = pd.concat([raw[column], anon[column]], ignore_index=True).str.split(":").explode()
    both = sparse.csr_array((np.ones(len(items)), (items.index, pd.factorize(items)[0])))
    return both[: len(raw)], both[len(raw) :]


def jaccard(column):
    def prepare(raw, anon):
        raw_sets, anon_sets = (x.sign() for x in counts(raw, anon, column))
        by_item, raw_sizes, anon_sizes = raw_sets.T.tocsr(), raw_sets.sum(1), anon_sets.sum(1)

        def scores(rows):
            shared = (anon_sets[rows] @ by_item).toarray()
            return 1 - shared / (anon_sizes[rows, None] + raw_sizes - shared)

        return scores

    return prepare


def shares(column):
    return lambda raw, anon: (x.toarray() / x.sum(1)[:, None] for x in counts(raw, anon, column))


def quantiles(*sides):
    return ([np.quantile(np.array(x.split(":"), float), np.arange(10) / 9) for x in side["spend"]] for side in sides)


def whitened(raw, anon):
    covariance = raw[BODY].cov().to_numpy()
    root = np.linalg.cholesky(np.linalg.inv(covariance + 1e-6 * np.diag(np.diag(covariance))))
    return raw[BODY].to_numpy() @ root, anon[BODY].to_numpy() @ root


IN_SCIPY = {
    "num": on_points(lambda *sides: (side[["income"]] for side in sides), "cityblock"),
    "dist": on_points(quantiles, "sqeuclidean"),
    "jaccard, 300 items": jaccard("basket"),
    "jaccard, long tail": jaccard("pages"),
    "profile, 24 bins": on_points(shares("hours"), "cityblock"),
    "profile, 300 bins": on_points(shares("basket"), "cityblock"),
    "mahalanobis": on_points(whitened, "euclidean"),
}


def scipy_rate(prepare, raw, anon):
    """Every pair, a cache-sized block at a time. Row i of both tables is the same person."""
    scores, hits = prepare(raw, anon), 0.0
    for rows in np.array_split(np.arange(len(anon)), max(len(anon) * len(raw) // 200_000, 1)):
        block = scores(rows)
        true = block[np.arange(len(rows)), rows][:, None]
        hits += (((block < true - 1e-12).sum(1) == 0) / (block <= true + 1e-12).sum(1)).sum()
        block.std(1), np.partition(block, 1, axis=1)  # what the margin needs
    return hits / len(anon)


def our_rate(scorer, pairs):
    return reid.reid_evaluate(scorer(pairs)).success_analytic


def timed(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def cells(name, raw, anon, pairs):
    seconds, rate = timed(our_rate, SCORERS[name], pairs)
    ratio = ""
    if name in IN_SCIPY:
        their_seconds, their_rate = timed(scipy_rate, IN_SCIPY[name], raw, anon)
        if abs(rate - their_rate) > 1e-6:
            sys.exit(f"{name}: reid_sql says {rate:.6f}, SciPy {their_rate:.6f}")
        ratio = f"{their_seconds / seconds:.1f}"
    return f" {seconds:13.2f} | {ratio:>12} | {rate:7.4f} |"


def main(*words):
    warnings.simplefilter("ignore", reid.ReidWarning)
    sizes = [int(word) for word in words if word.isdigit()] or [1000, 10_000]
    names = tuple(word for word in words if not word.isdigit()) or ("",)
    problems = [(raw, anon, reid.join_raw_anon_data(raw, anon, "id")) for raw, anon in map(tables, sizes)]
    our_rate(SCORERS["num"], problems[0][2])  # so that no row pays for the imports
    print(f"| {'scorer':26} |" + "".join(f" {f'{n:,}: CPU s':>13} | SciPy / ours | success |" for n in sizes))
    print(f"|{'-' * 28}|" + f"{'-' * 14}:|{'-' * 13}:|--------:|" * len(sizes))
    for name in SCORERS:
        if name.startswith(names):
            print(f"| {name:26} |" + "".join(cells(name, *problem) for problem in problems), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
