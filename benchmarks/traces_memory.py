"""Unicity of a sample of people in a very large trace file, under a memory limit.

Usage: python benchmarks/traces_memory.py [--rows 100000000] [--max-individuals 2500] [--memory-limit 4GB]

The file is made in a temporary folder (about 7 bytes a row), with its rows in no order of person. The command runs
in a process of its own, so that the peak is its alone.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

VISITS_A_PERSON, PEOPLE_A_PLACE, HOURS, ROWS_AT_ONCE = 50, 200, 720, 1_000_000


def write_traces(path: Path, n_rows: int, seed: int) -> None:
    """Most visits are near home. One in five is anywhere, and some places are far busier than others."""
    rng = np.random.default_rng(seed)
    n_people = n_rows // VISITS_A_PERSON
    n_places = max(n_people // PEOPLE_A_PLACE, 100)
    density = 1 / (np.arange(n_places) + n_places / 100)
    homes = rng.choice(n_places, n_people, p=density / density.sum())
    with pq.ParquetWriter(path, pa.schema(dict.fromkeys(["ID", "PLACE", "TIME"], pa.int64()))) as file:
        for start in range(0, n_rows, ROWS_AT_ONCE):
            size = min(ROWS_AT_ONCE, n_rows - start)
            person = rng.integers(0, n_people, size)
            near = (homes[person] + rng.normal(0, 3, size).round().astype(int)) % n_places
            place = np.where(rng.random(size) < 0.2, rng.choice(homes, size), near)
            file.write_table(pa.table({"ID": person, "PLACE": place, "TIME": rng.integers(0, HOURS, size)}))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000_000)
    parser.add_argument("--max-individuals", default="2500")
    parser.add_argument("--memory-limit", default="4GB")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "traces.parquet"
        write_traces(path, options.rows, options.seed)
        limits = (
            "--max-individuals",
            options.max_individuals,
            "--memory-limit",
            options.memory_limit,
            "--temp-limit",
            "8GB",
        )
        started = time.perf_counter()
        command = subprocess.Popen([sys.executable, "-m", "reid_sql", "unicity", path, *limits])
        _, status, usage = os.wait4(command.pid, 0)
        seconds = time.perf_counter() - started
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(
        f"{options.rows:,} rows under {options.memory_limit}: {seconds:.1f} s, "
        f"{usage.ru_utime + usage.ru_stime:.1f} CPU s, peak {peak / 1e9:.2f} GB"
    )
    return os.waitstatus_to_exitcode(status)


if __name__ == "__main__":
    sys.exit(main())
