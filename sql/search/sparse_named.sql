-- As pairs.sql, keeping only the pairs within each attacked group's reach, which the pairs that share an item bound.
-- The candidates that share nothing are listed only for the groups whose reach covers them.
WITH shared AS MATERIALIZED (
    {{ shared | indent(4) }}
),

tops AS (
    SELECT
        probe,
        min(score, {{ n_lowest }}) AS lowest
    FROM shared
    GROUP BY probe
),

bounded AS MATERIALIZED (
    SELECT
        attacked.leader AS probe,
        attacked.true_score,
        {{ reach }} AS reach
    FROM {{ probes }} AS attacked
    LEFT JOIN tops ON attacked.leader = tops.probe
    WHERE attacked.leader BETWEEN {{ first }} AND {{ last }}
),

wanting AS MATERIALIZED (
    SELECT * FROM bounded
    WHERE reach >= {{ rest | literal }}
),

already_listed AS (
    SELECT shared.* FROM shared
    SEMI JOIN wanting ON shared.probe = wanting.probe
)

SELECT
    bounded.*,
    shared.candidate,
    shared.n,
    shared.score
FROM shared
INNER JOIN bounded ON shared.probe = bounded.probe
WHERE shared.score <= bounded.reach
UNION ALL
SELECT
    wanting.*,
    pool.leader AS candidate,
    pool.n,
    {{ rest | literal }} AS score
FROM {{ pool }} AS pool
CROSS JOIN wanting
ANTI JOIN already_listed ON wanting.probe = already_listed.probe AND pool.leader = already_listed.candidate
