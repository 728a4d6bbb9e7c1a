"""How `reid-sql evaluate` grows with the records, what it costs on a small job, and its peak memory.

python benchmarks/linkage_scale.py
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import workloads
from processes import measured

SMALL_JOB = """
import sys, time
started = time.perf_counter()
from reid_sql import join_raw_anon_data, reid_evaluate, score_multi
imported = time.perf_counter()
reid_evaluate(score_multi(join_raw_anon_data(*sys.argv[1:], "id"), ["x0", "x1"]))
print(f"1,000 a side: imports {imported - started:.2f} s, evaluation {time.perf_counter() - imported:.2f} s")
"""


def main():
    with tempfile.TemporaryDirectory() as folder:
        files = workloads.noisy_numbers(np.random.default_rng(0), Path(folder), 1000, 2, 0.03)
        print(measured(sys.executable, "-c", SMALL_JOB, *files).printed, end="")
        for n in (1000, 50_000, 500_000, 5_000_000):
            files = workloads.noisy_numbers(np.random.default_rng(0), Path(folder), n, 2, n**-0.5)
            options = f"--id id --column x0 --column x1 --memory-limit 1GB --format csv --output {folder}/out.csv"
            run = measured(sys.executable, "-m", "reid_sql", "evaluate", *files, *options.split())
            print(f"{n:>9,} a side, command line, 1GB limit: {run.seconds:6.2f} s, peak {run.peak_gb:.2f} GB")


if __name__ == "__main__":
    main()
