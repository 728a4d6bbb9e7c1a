"""Times a long scan and a unicity sweep here, and on one and on two workers of one thread each.

Usage: python benchmarks/cluster.py [RECORDS] [PEOPLE]

The cluster is started here, on loopback. Run it on a quiet machine with at least two cores.
"""

import sys
import tempfile
import time
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
from distributed import Client, LocalCluster

import reid_sql as reid

COLUMNS = [f"x{i}" for i in range(24)]
EVENTS_EACH = 667
# As among 1.5 million people at 6,500 antennas, so that places are as crowded at any size.
PEOPLE_PER_ANTENNA = 230
# Each person is seen at some 20 antennas around a home, over 15 months.
VISITS = """
COPY (
    SELECT
        person::INTEGER AS person,
        (hash(person) % {antennas} + floor(20 * pow(hash(person, i) / pow(2, 64), 3)))::INTEGER
        % {antennas} AS antenna,
        TIMESTAMP '2024-01-01' + to_seconds((hash(i, person, 'at') % (456 * 86400))::BIGINT) AS seen
    FROM range({people}) AS people (person), range({each}) AS events (i)
) TO '{path}'
"""


def long_scan(n_records):
    """Too many columns for any pruning, so every pair is scored."""
    rng = np.random.default_rng(0)
    raw = pd.DataFrame(rng.normal(size=(n_records, len(COLUMNS))), columns=COLUMNS)
    pairs = reid.join_raw_anon_data(raw, raw + rng.normal(size=raw.shape), None)
    scores = reid.score_multi(pairs, COLUMNS, screen="none")
    return lambda: reid.reid_evaluate(scores).per_record


def sweep(n_people, folder):
    path = Path(folder) / "visits.parquet"
    antennas = max(n_people // PEOPLE_PER_ANTENNA, 1)
    duckdb.sql(VISITS.format(people=n_people, antennas=antennas, each=EVENTS_EACH, path=path))
    return lambda: reid.spatiotemporal_unicity(path, id="person", place="antenna", time="seen", time_resolution="1h")


def timed(work, client=None):
    """The result, wall seconds, and the CPU seconds of this process and of the workers."""

    def clocks():
        workers = sum(client.run(time.process_time).values()) if client else 0
        return np.array([time.perf_counter(), time.process_time(), workers])

    before = clocks()
    with reid.settings(cluster=client, threads=1):
        result = work()
    return result, *(clocks() - before)


def main(n_records=25_000, n_people=15_000):
    with tempfile.TemporaryDirectory() as folder:
        jobs = {
            f"scan of {n_records**2:,} pairs": long_scan(n_records),
            f"unicity of {n_people * EVENTS_EACH:,} events": sweep(n_people, folder),
        }
        runs = {name: [timed(work)] for name, work in jobs.items()}
        for n_workers in (1, 2):
            with (
                LocalCluster(
                    n_workers=n_workers,
                    threads_per_worker=1,
                    memory_limit="2GB",
                    host="127.0.0.1",
                    dashboard_address=None,
                    scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
                    local_directory=folder,
                ) as cluster,
                Client(cluster) as client,
            ):
                timed(long_scan(50), client)  # the workers import the package
                for name, work in jobs.items():
                    runs[name].append(timed(work, client))
    for name, (here, one, two) in runs.items():
        print(f"{name}: two workers are {one[1] / two[1]:.2f} times as fast as one")
        for where, (result, wall, own, workers) in {"one thread": here, "1 worker": one, "2 workers": two}.items():
            pd.testing.assert_frame_equal(result, here[0], check_exact=True)
            print(f"  {where:<10} {wall:6.1f} s wall {own:6.1f} s CPU here {workers:6.1f} s CPU on workers")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
