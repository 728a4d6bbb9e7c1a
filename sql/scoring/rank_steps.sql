-- One row per run of tied scores: from `start` on, a score has the `level` (average rank - 1) / (pairs - 1).
SELECT
    if(n_below = 0, '-Infinity'::DOUBLE, lowest - slack(lowest, {{ ties }}) / 2) AS start,
    lowest,
    highest,
    (n_below + (n - 1) / 2) / (n_pairs - 1) AS level
FROM {{ runs }}
