-- As clear_leaders.sql, for the attacked groups whose best score is shared by candidates that the rows all name.
WITH tops AS (
    SELECT
        probe,
        min(score) AS best
    FROM {{ counted }}
    GROUP BY probe
),

leading_rows AS (
    SELECT counted.*
    FROM {{ counted }} AS counted
    INNER JOIN tops ON counted.probe = tops.probe
    WHERE tied(counted.score, tops.best, {{ ties }})
    WINDOW own AS (PARTITION BY counted.probe)
    QUALIFY sum(counted.n) OVER own > 1 AND bool_and(coalesce(len(counted.names), 0) = counted.n) OVER own
)

SELECT
    probe,
    unnest(names) AS candidate,
    1 AS n,
    score
FROM leading_rows
