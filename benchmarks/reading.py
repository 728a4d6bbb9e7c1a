"""Reading a clean file, beside DuckDB's bare read_csv, which types from a sample and checks nothing.

python benchmarks/reading.py [rows]
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import duckdb

from reid_sql.reading import load

NUMBER = "hash(i, {}) % 1000000"
COLUMNS = {
    "whole": f"({NUMBER})::BIGINT",
    "decimal": f"({NUMBER}) / 100",
    "float": "hash(i, {}) / 1e19",
    "text": f"'place ' || {NUMBER} % 5000",
    "date": f"DATE '1990-01-01' + ({NUMBER} % 9000)::INTEGER",
    "time": f"TIMESTAMP '2024-01-01' + to_seconds({NUMBER})",
}
TABLES = {
    "events": ["whole", "text", "time"],
    "ratings": ["whole", "whole", "decimal", "date"],
    "people": ["whole", "text", "text", "whole", "decimal", "date"],
    "measurements": ["whole", "decimal", "decimal", "decimal"],
    "floats": ["whole", "float", "float", "float"],
}


def best_of(runs: int, work: Callable[[], object]) -> tuple[float, float]:
    """CPU seconds and wall seconds."""
    timings = []
    for _ in range(runs):
        cpu, wall = time.process_time(), time.perf_counter()
        work()
        timings.append((time.process_time() - cpu, time.perf_counter() - wall))
    return min(cpu for cpu, _ in timings), min(wall for _, wall in timings)


def write(path: Path, kinds: list[str], n_rows: int) -> None:
    columns = ", ".join(f"{COLUMNS[kind].format(i)} AS {kind}_{i}" for i, kind in enumerate(kinds))
    duckdb.execute(f"COPY (SELECT {columns} FROM range({n_rows}) AS numbers (i)) TO '{path}'")


def compare(name: str, path: Path) -> None:
    bare = best_of(3, lambda: duckdb.execute(f"CREATE OR REPLACE TABLE bare AS FROM read_csv('{path}')"))
    ours = best_of(3, lambda: load(path, origin=name))
    print(
        f"{name:13} read_csv {bare[0]:5.2f} CPU s   ours {ours[0]:5.2f} CPU s   "
        f"ratio {ours[0] / bare[0]:.2f} (wall {ours[1] / bare[1]:.2f})"
    )


def main(n_rows: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for name, kinds in TABLES.items():
            write(path, kinds, n_rows)
            compare(name, path)
        path = path.with_suffix(".parquet")
        for rows in (1000, n_rows):
            write(path, TABLES["people"], rows)
            cpu, wall = best_of(3, lambda: load(path, origin="people"))
            print(f"people as Parquet, {rows:,} rows: {cpu * 1000:.0f} CPU ms (wall {wall * 1000:.0f} ms)")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 3_000_000)
