"""reid_sql beside tuned NumPy, SciPy and Python on the same files. A ratio above 1 means that reid_sql is faster.

python benchmarks/speed.py [WORKLOAD ...] [--seed N] [--scale X] [--repeats N]
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

import baselines
import numpy as np
import workloads

import reid_sql


def linkage(raw, anon):
    pairs = reid_sql.join_raw_anon_data(raw, anon, "id")
    columns = (column for column in pairs.linkage.raw.data.columns if column.name != "id")
    targets = {column.name: "char" if column.kind == "text" else "num" for column in columns}
    return reid_sql.reid_evaluate(reid_sql.score_multi(pairs, targets, screen="none")).success_analytic


def scoreboard(known, ratings):
    scores = reid_sql.score_scoreboard_long(known, ratings, id="id", item="film", targets=["stars"], tolerance=1)
    return reid_sql.reid_evaluate(scores, per="raw").success_analytic


def unicity(visits, antennas_merged, hours):
    table = reid_sql.spatiotemporal_unicity(visits, space_resolution=antennas_merged, time_resolution=hours)
    return table["expected_id_rate"].mean()


# Size at scale 1, the inputs, their other arguments, the jobs' other arguments, and the two jobs.
WORKLOADS = {
    "scan": (30_000, workloads.noisy_numbers, (3, 0.03), (), linkage, baselines.numpy_scan),
    "million": (1_000_000, workloads.noisy_numbers, (3, 0.01), (), linkage, baselines.kd_tree),
    "wide": (20_000, workloads.noisy_numbers, (8, 0.25), (), linkage, baselines.numpy_scan),
    "survey": (30_000, workloads.survey_answers, (), (), linkage, baselines.numpy_scan),
    "ratings": (100_000, workloads.film_ratings, (), (), scoreboard, baselines.sparse_product),
    "traces-fine": (100_000, workloads.antenna_visits, (), (1, 1), unicity, baselines.python_sets),
    "traces-coarse": (20_000, workloads.antenna_visits, (), (8, 24), unicity, baselines.python_sets),
}


def median_time(job, arguments, repeats):
    """The job's result, and the median of its wall seconds."""
    seconds = []
    for _ in range(repeats):
        started = time.perf_counter()
        result = job(*arguments)
        seconds.append(time.perf_counter() - started)
    return result, statistics.median(seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="WORKLOAD", help=", ".join(WORKLOADS))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    print(f"{'workload':15}{'baseline':16}{'rate':>8}{'ours s':>9}{'theirs s':>10}{'ratio':>8}")
    for name in options.names or WORKLOADS:
        size, make, shape, settings, ours, theirs = WORKLOADS[name]
        with tempfile.TemporaryDirectory() as folder:
            files = make(np.random.default_rng(options.seed), Path(folder), int(size * options.scale), *shape)
            arguments = (*files, *settings) if isinstance(files, tuple) else (files, *settings)
            (rate, our_time), (wanted, their_time) = (
                median_time(j, arguments, options.repeats) for j in (ours, theirs)
            )
        # Unicity draws its own subsets on each side; the other rates are exact.
        if abs(rate - wanted) > (5e-3 if ours is unicity else 1e-5):
            raise SystemExit(f"{name}: the rates differ, {rate} against {wanted}")
        print(f"{name:15}{theirs.__name__:16}{rate:8.4f}{our_time:9.2f}{their_time:10.2f}{their_time / our_time:8.1f}")


if __name__ == "__main__":
    main()
