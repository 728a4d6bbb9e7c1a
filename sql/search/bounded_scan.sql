-- As pairs.sql, keeping only the pairs within each attacked group's reach, which a sample of the candidates bounds.
WITH attacked AS MATERIALIZED (
    SELECT * FROM {{ probes }}
    WHERE place >= {{ start }} AND place < {{ stop }}
),

sampled AS (
    SELECT
        attacked.leader,
        min({{ distance }}::DOUBLE, {{ depth }}) AS lowest
    FROM {{ sample }}
    CROSS JOIN attacked
    {{ joins }}
    GROUP BY attacked.leader
),

bounded AS MATERIALIZED (
    SELECT
        attacked.*,
        {{ reach }} AS reach
    FROM attacked
    INNER JOIN sampled ON attacked.leader = sampled.leader
),

scored AS (
    SELECT
        bounded.leader AS probe,
        bounded.true_score,
        bounded.reach,
        pool.leader AS candidate,
        pool.n,
        {{ distance }}::DOUBLE AS score
    FROM {{ pool }} AS pool
    CROSS JOIN bounded
    {{ joins }}
)

SELECT * FROM scored
WHERE score <= reach
