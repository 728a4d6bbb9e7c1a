"""Reading a clean file, beside DuckDB's bare read_csv, which types from a sample and checks nothing.

python benchmarks/reading.py [cells] [table ...]
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import duckdb

from reid_sql.reading import load

NUMBER = "(hash(i, {0}) % 1000000)::BIGINT"
COLUMNS = {
    "whole": NUMBER,
    "answer": f"{NUMBER} % 5",
    "decimal": f"{NUMBER} / 100",
    "money": f"({NUMBER} / 100 - 5000)::DECIMAL(9, 2)",
    "float": "hash(i, {0}) / 1e19",
    "gaps": f"if({NUMBER} % 5 = 0, NULL, {NUMBER} / 10)",
    "code": f"printf('%05d', {NUMBER} % 100000)",
    "flag": f"{NUMBER} % 2 = 0",
    "text": f"'place ' || {NUMBER} % 5000",
    "name": f"['Müller', 'García', 'Smith', '佐藤'][{NUMBER} % 4 + 1] || ' ' || {NUMBER} % 5000",
    "note": f"repeat('seen again, no change; ', {NUMBER} % 8) || 'done'",
    "key": "md5(i::VARCHAR || {0})",
    "date": f"DATE '1990-01-01' + ({NUMBER} % 9000)::INTEGER",
    "us_date": f"strftime(DATE '1990-01-01' + ({NUMBER} % 9000)::INTEGER, '%m/%d/%Y')",
    "time": f"TIMESTAMP '2024-01-01' + to_seconds({NUMBER})",
    "local_time": f"strftime(TIMESTAMP '2024-01-01' + to_seconds({NUMBER}), '%Y-%m-%d %H:%M:%S+01:00')",
    "instant": f"strftime(TIMESTAMP '2024-01-01' + to_milliseconds({NUMBER} * 997), '%Y-%m-%dT%H:%M:%S.%gZ')",
}
PEOPLE = ["whole", "text", "text", "whole", "decimal", "date"]
TABLES = {
    "events": (["whole", "text", "time"], ""),
    "ratings": (["whole", "whole", "decimal", "date"], ""),
    "people": (PEOPLE, ""),
    "measurements": (["whole", "decimal", "decimal", "decimal"], ""),
    "floats": (["whole", "float", "float", "float"], ""),
    "traces": (["key", "instant", "float", "float"], ""),
    "local_events": (["whole", "text", "local_time"], ""),
    "customers": (["whole", "name", "code", "flag", "money", "us_date"], ""),
    "notes": (["whole", "date", "note"], ""),
    "survey": (["whole", *["answer"] * 99], ""),
    "from_r": (["whole", "text", "gaps", "gaps", "date"], ", NULL 'NA', FORCE_QUOTE (text_1)"),
    "from_windows": (PEOPLE, ", NEW_LINE '\\r\\n'"),
    "all_quoted": (PEOPLE, ", FORCE_QUOTE *"),
    "gzipped": (PEOPLE, ", COMPRESSION 'gzip'"),
}


def best_of(runs: int, *works: Callable[[], object]) -> list[tuple[float, float]]:
    """CPU seconds and wall seconds of each. They take turns, so that a slow spell of the machine hits them all."""
    timings: list[list[tuple[float, float]]] = [[] for _ in works]
    for _ in range(runs):
        for work, its_timings in zip(works, timings, strict=True):
            cpu, wall = time.process_time(), time.perf_counter()
            work()
            its_timings.append((time.process_time() - cpu, time.perf_counter() - wall))
    return [(min(cpu for cpu, _ in each), min(wall for _, wall in each)) for each in timings]


def write(folder: Path, name: str, n_cells: int, suffix: str = ".csv") -> Path:
    kinds, options = TABLES[name]
    path = folder / f"{name}{suffix}{'.gz' * ('gzip' in options)}"
    columns = ", ".join(f"{COLUMNS[kind].format(i)} AS {kind}_{i}" for i, kind in enumerate(kinds))
    rows = f"SELECT {columns} FROM range({n_cells // len(kinds)}) AS numbers (i)"
    duckdb.execute(f"COPY ({rows}) TO '{path}' (FORMAT {suffix[1:]}{options})")
    return path


def compare(name: str, path: Path) -> None:
    read_csv = f"CREATE OR REPLACE TABLE bare AS FROM read_csv('{path}')"
    bare, ours = best_of(5, lambda: duckdb.execute(read_csv), lambda: load(path, origin=name))
    print(
        f"{name:13} {path.stat().st_size / 1e6:4.0f} MB   read_csv {bare[0]:5.2f} CPU s   ours {ours[0]:5.2f} CPU s   "
        f"ratio {ours[0] / bare[0]:.2f} (wall {ours[1] / bare[1]:.2f})"
    )


def main(n_cells: int, names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in names or TABLES:
            path = write(Path(folder), name, n_cells)
            compare(name, path)
            path.unlink()
        for cells in () if names else (6000, n_cells):
            path = write(Path(folder), "people", cells, ".parquet")
            ((cpu, wall),) = best_of(3, lambda path=path: load(path, origin="people"))
            print(f"people as Parquet, {cells:,} cells: {cpu * 1000:.0f} CPU ms (wall {wall * 1000:.0f} ms)")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20_000_000, sys.argv[2:])
