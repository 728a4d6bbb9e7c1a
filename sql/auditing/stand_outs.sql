-- One row: how many attacked records have a nearest candidate under half as far as the next, and it is not their own;
-- and, for comparison, how many have a second-nearest under half as far as the third.
-- Distances count from the least of all, since a recoded column adds the same to every pair.
-- A candidate counts once: after a change of units, everyone may be nearest to the same outlier.
WITH places AS (
    SELECT
        record,
        is_true,
        members[1] AS candidate,
        score - min(score) OVER () AS distance,
        unnest(range(least(n, 3))) AS copy
    FROM {{ shortlists }}
    WHERE record IN (SELECT truth.anon_record FROM {{ truth }} AS truth)
),

nearest AS (
    SELECT
        min(distance, 3) AS distances,
        arg_min(candidate, distance) AS candidate,
        coalesce(min(distance) FILTER (is_true) = min(distance), FALSE) AS is_own
    FROM places
    GROUP BY record
)

SELECT
    count(*) AS n,
    count(DISTINCT candidate) FILTER (distances[1] + 1e-9 < distances[2] / 2 AND NOT is_own) AS n_first,
    count(*) FILTER (distances[2] + 1e-9 < distances[3] / 2) AS n_second
FROM nearest
