-- A sample of about `size` groups of candidates, in the form of the pool: n is how many candidates each stands for.
-- `pairs` scores one probe. The further a candidate is from the mean, the likelier it is drawn, so the outliers that
-- carry a heavy-tailed variance are all there.
WITH scouted AS MATERIALIZED (
    SELECT
        candidate,
        n,
        score
    FROM ({{ pairs }})
),

moments AS (
    SELECT
        sum(n) AS total,
        sum(n * score) / total AS mean,
        sum(n * score * score) / total - mean * mean AS variance
    FROM scouted
),

chances AS (
    SELECT
        scouted.candidate,
        scouted.n,
        if(moments.variance > 0, (scouted.score - moments.mean) * (scouted.score - moments.mean) / moments.variance, 1)
            AS deviation,
        {{ size }} * (scouted.n / moments.total) * (2 + deviation) / 3 AS chance
    FROM scouted
    CROSS JOIN moments
),

drawn AS (
    SELECT
        candidate,
        n / least(chance, 1) AS n
    FROM chances
    WHERE uniform({{ size }}, candidate) < chance
)

SELECT pool.* REPLACE (drawn.n AS n)
FROM {{ pool }} AS pool
INNER JOIN drawn ON pool.leader = drawn.candidate
ORDER BY pool.leader
