-- As pairs.sql, with a row per attacked group and distinct score. `candidate` is NULL unless one group has the score.
-- The candidates that share nothing with the group are one further row.
WITH attacked AS (
    SELECT * FROM {{ probes }}
    WHERE leader BETWEEN {{ first }} AND {{ last }}
),

levels AS MATERIALIZED (
    SELECT
        probe,
        score,
        if(count(*) = 1, min(candidate), NULL) AS candidate,
        sum(n)::BIGINT AS n
    FROM (
        {{ shared | indent(8) }}
    )
    GROUP BY probe, score
),

all_levels AS (
    SELECT * FROM levels
    UNION ALL
    SELECT
        attacked.leader AS probe,
        {{ rest | literal }} AS score,
        NULL AS candidate,
        {{ n_pool }} - coalesce(sum(levels.n), 0)::BIGINT AS n
    FROM attacked
    LEFT JOIN levels ON attacked.leader = levels.probe
    GROUP BY attacked.leader
)

SELECT
    all_levels.*,
    attacked.true_score,
    'Infinity'::DOUBLE AS reach
FROM all_levels
INNER JOIN attacked ON all_levels.probe = attacked.leader
WHERE all_levels.n > 0
-- The long tables are stored in no fixed order, and sums must not depend on it.
ORDER BY all_levels.probe, all_levels.score, all_levels.n
