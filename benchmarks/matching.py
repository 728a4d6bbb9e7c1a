"""Times match_optimal on a full matrix and on ten candidates a record, beside SciPy's sparse solver on the same lists.

Usage: python benchmarks/matching.py [RECORDS]
"""

import sys
import time
import warnings

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

import reid_sql as reid


def noisy_scores(n_records):
    rng = np.random.default_rng(0)
    raw = pd.DataFrame(rng.normal(size=(n_records, 3)), columns=["a", "b", "c"])
    release = raw + rng.normal(size=raw.shape) * 1.8 / n_records ** (1 / 3)
    return reid.score_multi(reid.join_raw_anon_data(raw, release, None), list(raw))


def with_scipy(listed, n_records):
    """Each record has a dear column of its own to stay out in, or there might be no full matching."""
    everyone = np.arange(n_records)
    rows = np.concatenate([listed["ANON_ROW_NUMBER"] - 1, everyone])
    columns = np.concatenate([listed["RAW_ROW_NUMBER"] - 1, n_records + everyone])
    costs = np.concatenate([1 + listed["SCORE"], np.full(n_records, 1000)])
    return min_weight_full_bipartite_matching(sparse.csr_array((costs, (rows, columns))))[1] == everyone


def report(name, work):
    start = time.process_time()
    print(f"{name:<40} {work().mean():.4f} found {time.process_time() - start:6.1f} s CPU", flush=True)


def main(n_records=100_000):
    warnings.simplefilter("ignore", reid.ReidWarning)
    small, large = noisy_scores(5000), noisy_scores(n_records)
    lists = reid.top_k_candidates(large, 10)
    listed = lists.df()
    report("5,000 x 5,000", lambda: reid.match_optimal(small)["RESULT"])
    report(f"{n_records:,} x {n_records:,}, cut", lambda: reid.match_optimal(large)["RESULT"])
    report(f"{n_records:,} x 10", lambda: reid.match_optimal(lists)["RESULT"])
    report(f"{n_records:,} x 10, SciPy's solver alone", lambda: with_scipy(listed, n_records))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
