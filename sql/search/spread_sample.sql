-- A weighted sample of about `size` groups of candidates, in the form of the pool: n is how many each stands for.
WITH scouted AS (
    SELECT
        candidate,
        min(n) AS n,
        avg(score) AS level
    FROM ({{ pairs }})
    GROUP BY candidate
),

centre AS (
    SELECT sum(n * level) / sum(n) AS mean FROM scouted
),

deviations AS (
    SELECT
        scouted.*,
        scouted.n * (scouted.level - centre.mean) ** 2 AS squares
    FROM scouted
    CROSS JOIN centre
),

shares AS (
    SELECT
        *,
        (n / sum(n) OVER () + coalesce(squares / nullif(sum(squares) OVER (), 0), 0)) / 2 AS share
    FROM deviations
),

strata AS (
    SELECT
        *,
        floor({{ size }} * (sum(share) OVER (ORDER BY level, candidate) - share / 2)) AS stratum
    FROM shares
),

chosen AS (
    SELECT
        sum(n)::INTEGER AS n,
        arg_min(candidate, draw(2, candidate)) AS candidate
    FROM strata
    GROUP BY stratum
)

SELECT pool.* REPLACE (chosen.n AS n)
FROM {{ pool }} AS pool
INNER JOIN chosen ON pool.leader = chosen.candidate
ORDER BY pool.leader
