"""Times every scorer, from the two tables to `reid_evaluate`, at 1,000 and 10,000 records a side.

Usage: python benchmarks/scorers.py [SIZE...] [NAME...]

Each figure is CPU seconds, and then its ratio to `num`, the cheapest scorer. A NAME picks the rows that start with it.
"""

import sys
import time
import warnings

import numpy as np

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
    return raw, examples.masked(people, strength=0.1).merge(seen)


def timed(pairs, scorer):
    start = time.process_time()
    rate = reid.reid_evaluate(scorer(pairs)).success_analytic
    return time.process_time() - start, rate


def main(*words):
    warnings.simplefilter("ignore", reid.ReidWarning)
    sizes = [int(word) for word in words if word.isdigit()] or [1000, 10_000]
    names = tuple(word for word in words if not word.isdigit()) or ("",)
    problems = [reid.join_raw_anon_data(*tables(n), "id") for n in sizes]
    units = [min(timed(pairs, SCORERS["num"])[0] for _ in range(2)) for pairs in problems]
    print(f"| {'scorer':26} |" + "".join(f" {f'{n:,}: CPU s':>14} |  x num | success |" for n in sizes))
    print(f"|{'-' * 28}|" + f"{'-' * 15}:|-------:|--------:|" * len(sizes))
    for name, scorer in SCORERS.items():
        if name.startswith(names):
            runs = [(*timed(pairs, scorer), unit) for pairs, unit in zip(problems, units, strict=True)]
            cells = (f" {cpu:14.2f} | {cpu / unit:6.1f} | {rate:7.4f} |" for cpu, rate, unit in runs)
            print(f"| {name:26} |" + "".join(cells), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
