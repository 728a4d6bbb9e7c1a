-- As pairs.sql, with one row for each attacked group that has a single best group of candidates.
SELECT
    probe,
    sole_leader AS candidate,
    n_best AS n,
    best AS score
FROM {{ summary }}
WHERE sole_leader IS NOT NULL
