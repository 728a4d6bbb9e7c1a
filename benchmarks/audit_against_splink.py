"""Time `reid-sql audit` beside Splink's training and prediction, each as a process of its own.

    python -m venv splink-env && splink-env/bin/pip install splink pandas pyarrow
    python benchmarks/audit_against_splink.py FOLDER splink-env/bin/python

FOLDER holds releases, each a folder with raw.csv and release.csv that share the column `id`.
"""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path

REPEATS = 3


def cpu_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def timed(*command):
    """The least wall and CPU seconds of a few runs, and what the command printed."""
    walls, cpus = [], []
    for _ in range(REPEATS):
        wall, cpu = time.perf_counter(), cpu_seconds()
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        walls.append(time.perf_counter() - wall)
        cpus.append(cpu_seconds() - cpu)
    return min(walls), min(cpus), printed


def main(folder, splink_python):
    print(f"{'':26}{'success':>16}{'wall s':>16}{'CPU s':>16}{'audit / Splink':>16}")
    print(f"{'release':26}" + f"{'audit':>8}{'Splink':>8}" * 3 + f"{'wall':>8}{'CPU':>8}")
    for raw in sorted(Path(folder).glob("*/raw.csv")):
        files = raw, raw.with_name("release.csv")
        wall, cpu, ours = timed(sys.executable, "-m", "reid_sql", "audit", *files, "--id", "id", "--format", "json")
        their_wall, their_cpu, theirs = timed(
            splink_python, Path(__file__).with_name("splink_linkage.py"), *files, "id"
        )
        rates = f"{json.loads(ours)['success']:8.3f}{float(theirs):8.3f}"
        seconds = (wall, their_wall, cpu, their_cpu, wall / their_wall, cpu / their_cpu)
        print(f"{raw.parent.name:26}{rates}" + "".join(f"{value:8.2f}" for value in seconds), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
