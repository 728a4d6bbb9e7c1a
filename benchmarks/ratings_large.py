"""Times Scoreboard on Netflix-sized ratings under a memory limit, with stars alone and with stars and dates.

Usage: python benchmarks/ratings_large.py [PEOPLE] [KNOWN_PEOPLE] [MEMORY_LIMIT]

A million people make about 100 million ratings, and a file of under 1 GB.
"""

import resource
import sys
import tempfile
import time
from pathlib import Path

import duckdb

import reid_sql as reid

# Activity is log-normal, and a film's popularity falls with its rank.
RATINGS = """
COPY (
    WITH people AS (
        SELECT id, exp(4.2 + sqrt(-2 * ln(chance(id, 'a'))) * cos(2 * pi() * chance(id, 'b'))) AS activity
        FROM range({people}) AS people (id)
    ),
    histories AS (
        SELECT id, list_distinct(list_transform(
            range(least(greatest(activity, 8), 3000)::INTEGER),
            lambda i: floor(60 * pow(1 - 0.434 * chance(id * 4096 + i, 'c'), -10) - 60)::INTEGER
        )) AS films
        FROM people
    )
    SELECT
        id,
        film,
        (1 + 5 * chance(id * 32768 + film, 'd') - 0.5)::INTEGER AS stars,
        DATE '2000-01-01' + (1800 * chance(id, 'e') + 400 * chance(id * 32768 + film, 'f'))::INTEGER AS day
    FROM (SELECT id, unnest(films) AS film FROM histories)
) TO '{ratings}'
"""
KNOWN = """
COPY (
    FROM '{ratings}' WHERE id < {known_people}
    QUALIFY row_number() OVER (PARTITION BY id ORDER BY hash(id * 32768 + film)) <= 5
) TO '{known}'
"""
SETTINGS = {
    "stars": {"tolerance": {"stars": 1}},
    "stars and dates": {"tolerance": {"stars": 1.5, "day": "30d"}, "partial": "exponential"},
}


def main(people="1000000", known_people="1000", memory_limit="4GB"):
    with tempfile.TemporaryDirectory() as folder:
        files = {name: Path(folder) / f"{name}.parquet" for name in ("known", "ratings")}
        with duckdb.connect(config={"temp_directory": folder, "memory_limit": "1GB"}) as con:
            con.execute("SET enable_progress_bar = FALSE")
            con.execute("CREATE MACRO chance(x, salt) AS (hash(hash(x, salt)) + 0.5::DOUBLE) / 2 ** 64")
            (rows,) = con.execute(RATINGS.format(people=int(people), **files)).fetchall()[0]
            con.execute(KNOWN.format(known_people=int(known_people), **files))
        for name, options in SETTINGS.items():
            cpu, wall = time.process_time(), time.perf_counter()
            with reid.settings(memory_limit=memory_limit):
                scores = reid.score_scoreboard_long(
                    *files.values(), "id", "film", list(options["tolerance"]), **options
                )
                success = reid.reid_evaluate(scores, per="raw").success_analytic
            del scores
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
            print(
                f"{rows:,} ratings, {name}: success {success:.4f}, {time.process_time() - cpu:.1f} CPU s, "
                f"{time.perf_counter() - wall:.1f} s wall, peak so far {peak:.2f} GB",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
