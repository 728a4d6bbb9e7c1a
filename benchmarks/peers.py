"""reid_sql beside anonymeter and scikit-mobility, on the jobs that are comparable. Imports are not timed.

python benchmarks/peers.py ANONYMETER_PYTHON SKMOB_PYTHON
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import workloads
from processes import measured
from speed import linkage, median_time

import reid_sql

HERE = Path(__file__).parent


def worst_case_risk(visits):
    sweep = reid_sql.unicity_sweep(visits, k=2, time_resolution=24, n_samples=1000, per_person=True)
    return sweep.per_person["worst_risk"].mean()


def compare(job, ours, files, python, script):
    rate, seconds = median_time(ours, files, 3)
    their_rate, their_seconds = map(float, measured(python, HERE / script, *files).printed.split()[-2:])
    print(f"{job:52}{rate:8.4f}{their_rate:8.4f}{seconds:9.2f}{their_seconds:10.2f}{their_seconds / seconds:8.1f}")


def main(anonymeter, skmob):
    rng = np.random.default_rng(0)
    print(f"{'job':52}{'rate':>8}{'theirs':>8}{'ours s':>9}{'theirs s':>10}{'ratio':>8}")
    with tempfile.TemporaryDirectory() as name:
        for n in (1000, 10_000):
            files = workloads.noisy_numbers(rng, Path(name), n, 3, 0.03)
            compare(f"anonymeter, {n:,} records of 3 numbers", linkage, files, anonymeter, "peer_anonymeter.py")
        visits = workloads.antenna_visits(rng, Path(name), 40, antennas=4, visits=6)
        compare("scikit-mobility, 40 people with 6 visits, 2 known", worst_case_risk, [visits], skmob, "peer_skmob.py")


if __name__ == "__main__":
    main(*sys.argv[1:])
