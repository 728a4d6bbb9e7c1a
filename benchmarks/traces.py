"""Times trace unicity beside three other ways to count anonymity sets, all from the same Parquet file.

Usage: python benchmarks/traces.py [SHAPE...] [--scale X] [--seed N] [--skip-sets]

Each gives the mean of 1 / set size over 1 to 4 points, 20 subsets a person. The baselines share our shortcut of
one draw for every k, and those on arrays stop at a set of one. Above 1, a ratio is in reid_sql's favour.
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

import reid_sql as reid

# People, places, time bins, and the share of visits that are near home.
SHAPES = {
    "fine": (100_000, 2000, 720, 1.0),
    "coarse": (20_000, 250, 30, 1.0),
    "roaming": (30_000, 2000, 120, 0.0),
    "crowded": (16_000, 100, 15, 0.0),
}
VISITS, SUBSETS, MOST_KNOWN, BLOCK = 50, 20, 4, 2000
LARGEST_BIT_MATRIX = 2e9


def make_events(n_people, n_places, n_bins, near_home, rng):
    density = 1 / (np.arange(n_places) + n_places / 100)
    density /= density.sum()
    size = n_people * VISITS
    homes = np.repeat(rng.choice(n_places, n_people, p=density), VISITS)
    near = (homes + rng.normal(0, n_places / 650, size).round().astype(int)) % n_places
    place = np.where(rng.random(size) < near_home, near, rng.choice(n_places, size, p=density))
    person = np.repeat(np.arange(n_people), VISITS)
    return pd.DataFrame({"ID": person, "PLACE": place, "TIME": rng.integers(0, n_bins, size)})


def ours(path):
    return reid.spatiotemporal_unicity(path)["expected_id_rate"].mean()


def read_traces(path):
    """People by points."""
    events = pd.read_parquet(path)
    points = pd.factorize(events["PLACE"] * (events["TIME"].max() + 1) + events["TIME"])[0]
    return sparse.csr_array((np.ones(len(events), bool), (events["ID"], points)))


def python_sets(path):
    traces = read_traces(path)
    visitors = traces.T.tocsr()
    crowds = [set(people.tolist()) for people in np.split(visitors.indices, visitors.indptr[1:-1])]
    draw, rates = random.Random(0), 0.0
    for points in np.split(traces.indices, traces.indptr[1:-1]):
        own = [crowds[point] for point in points]
        for _ in range(SUBSETS):
            known = draw.sample(own, MOST_KNOWN)
            fitting = known[0]
            for crowd in known:
                fitting = fitting if crowd is fitting else fitting & crowd
                rates += 1 / len(fitting)
    return rates / (traces.shape[0] * SUBSETS * MOST_KNOWN)


def draw_chains(traces):
    """A row of distinct points for each subset."""
    rng = np.random.default_rng(0)
    starts, lengths = np.repeat(traces.indptr[:-1], SUBSETS), np.repeat(np.diff(traces.indptr), SUBSETS)
    picks = np.array([rng.integers(0, lengths - j) for j in range(MOST_KNOWN)])
    for j in reversed(range(MOST_KNOWN - 1)):
        picks[j + 1 :] += picks[j + 1 :] >= picks[j]
    return traces.indices[starts + picks].T


def narrow(chains, visitors, intersect, count, block):
    """Intersect each chain's rows of `visitors`, a block of chains at a time."""
    rates = 0.0
    for start in range(0, len(chains), block):
        known = chains[start : start + block]
        fitting = visitors[known[:, 0]]
        for j in range(1, MOST_KNOWN + 1):
            sizes = count(fitting)
            is_open = sizes > 1
            rates += (1 / sizes).sum() + (MOST_KNOWN - j) * (~is_open).sum()
            if j < MOST_KNOWN:
                known, fitting = (known, fitting) if is_open.all() else (known[is_open], fitting[is_open])
                fitting = intersect(fitting, visitors[known[:, j]])
    return rates / chains.size


def scipy_sparse(path):
    traces = read_traces(path)
    visitors = traces.T.tocsr()
    return narrow(draw_chains(traces), visitors, lambda a, b: a.multiply(b), lambda a: np.diff(a.indptr), 10 * BLOCK)


def numpy_bits(path):
    traces = read_traces(path)
    n_people, n_points = traces.shape
    if n_people * n_points / 8 > LARGEST_BIT_MATRIX:
        return None
    people, points = traces.nonzero()
    visitors = np.zeros((n_points, n_people // 64 + 1), np.uint64)
    np.bitwise_or.at(visitors, (points, people // 64), np.uint64(1) << (people % 64).astype(np.uint64))
    return narrow(draw_chains(traces), visitors, np.bitwise_and, lambda a: np.bitwise_count(a).sum(1), BLOCK // 10)


def timed(work, path):
    cpu, wall = time.process_time(), time.perf_counter()
    return work(path), time.process_time() - cpu, time.perf_counter() - wall


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", default=list(SHAPES))
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--skip-sets", action="store_true", help="Leave out the slowest baseline.")
    options = parser.parse_args()
    for shape in options.shapes:
        n_people, *rest = SHAPES[shape]
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "events.parquet"
            make_events(int(n_people * options.scale), *rest, np.random.default_rng(options.seed)).to_parquet(path)
            rate, cpu, wall = timed(ours, path)
            print(f"{shape}: reid_sql {rate:.4f} in {wall:.2f} s, {cpu:.2f} CPU s")
            for baseline in [scipy_sparse, numpy_bits] + [python_sets] * (not options.skip_sets):
                their_rate, their_cpu, their_wall = timed(baseline, path)
                if their_rate is None:
                    print(f"  {baseline.__name__}: does not fit in memory")
                    continue
                assert abs(their_rate - rate) < 5e-3 / min(options.scale, 1) ** 0.5, (their_rate, rate)
                print(f"  {baseline.__name__}: {their_wall / wall:.2f}x by the clock, {their_cpu / cpu:.2f}x in CPU")


if __name__ == "__main__":
    main()
