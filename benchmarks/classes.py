"""Times k, l and t beside one bare GROUP BY, and SUDA on a file of your choice.

Usage: python benchmarks/classes.py [ROWS] [FILE_FOR_SUDA COLUMN...]
"""

import sys
import tempfile
import time
from pathlib import Path

import duckdb

import reid_sql as reid

# The number of ages, zip codes and sensitive values, and whether these are labels.
SHAPES = {
    "large classes, labels": (8, 100, 20, True),
    "small classes, labels": (80, 10_000, 20, True),
    "a third unique, labels": (80, 62_500, 20, True),
    "nearly unique, labels": (80, 900_000, 20, True),
    "large classes, few numbers": (8, 100, 100, False),
    "small classes, many numbers": (80, 10_000, 100_000, False),
    "large classes, many numbers": (8, 100, 100_000, False),
}
PEOPLE = """
COPY (
    SELECT
        (hash(i, 'age') % {ages})::INTEGER AS age,
        'z' || hash('zip' || i) % {zips} AS zip,
        ['f', 'm'][1 + (hash('sex' || i) % 2)::INTEGER] AS sex,
        {prefix} floor(pow(hash('secret' || i) / pow(2, 64), 2) * {values})::INTEGER AS secret
    FROM range({rows}) AS people (i)
) TO '{path}'
"""
BARE = "SELECT min(n) FROM (SELECT age, zip, sex, secret, count(*) AS n FROM '{path}' GROUP BY ALL)"


def timed(work, *arguments, **options):
    """The best CPU and wall seconds of two runs."""
    runs = []
    for _ in range(2):
        cpu, wall = time.process_time(), time.perf_counter()
        work(*arguments, **options)
        runs.append((time.process_time() - cpu, time.perf_counter() - wall))
    return map(min, zip(*runs, strict=True))


def main(rows="10000000", suda_file=None, *suda_columns):
    with tempfile.TemporaryDirectory() as folder, duckdb.connect(config={"temp_directory": folder}) as con:
        con.execute("SET enable_progress_bar = FALSE")
        path = Path(folder) / "people.parquet"
        for shape, (ages, zips, values, labels) in SHAPES.items():
            prefix = "'value ' ||" if labels else ""
            con.execute(PEOPLE.format(ages=ages, zips=zips, values=values, prefix=prefix, rows=int(rows), path=path))
            bare_cpu, bare_wall = timed(lambda: con.execute(BARE.format(path=path)).fetchall())
            cpu, wall = timed(reid.class_risk, path, ["age", "zip", "sex"], sensitive="secret")
            print(
                f"{shape:28} GROUP BY {bare_cpu:5.2f} CPU s   class_risk {cpu:5.2f} CPU s   "
                f"ratio {cpu / bare_cpu:4.1f} CPU, {wall / bare_wall:4.1f} wall"
            )
    if suda_file:
        cpu, wall = timed(reid.class_risk, suda_file, suda_columns, suda=True)
        print(f"SUDA on {len(suda_columns)} columns: {cpu:.1f} CPU s, {wall:.1f} s wall")


if __name__ == "__main__":
    main(*sys.argv[1:])
