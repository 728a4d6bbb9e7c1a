-- As sparse_named.sql. The candidates of each pattern within reach are sought in the smallest of its slots.
WITH bitmaps AS MATERIALIZED (
    {{ bitmaps | indent(4) }}
),

levels AS MATERIALIZED (
    {{ pattern_levels | indent(4) }}
),

seats AS (
    SELECT
        probe,
        score,
        unnest(range(least(n, {{ n_lowest }}))) AS seat
    FROM levels
),

tops AS (
    SELECT
        probe,
        min(score, {{ n_lowest }}) AS lowest
    FROM seats
    GROUP BY probe
),

reached AS MATERIALIZED (
    SELECT
        levels.*,
        {{ reach }} AS reach
    FROM levels
    INNER JOIN tops ON levels.probe = tops.probe
    WHERE levels.score <= reach
),

wanted AS ( -- noqa: ST03
    SELECT
        slots.probe,
        slots.postings,
        slots.slot AS tag
    FROM {{ slots }} AS slots
    SEMI JOIN reached ON slots.probe = reached.probe AND reached.pattern >> slots.slot = 1
),

everyone AS (
    SELECT
        bitmaps.*,
        unnest(range({{ n_pool }}))::INTEGER AS candidate
    FROM bitmaps
    SEMI JOIN reached ON bitmaps.probe = reached.probe AND reached.pattern = 0
),

found AS (
    SELECT
        probe,
        candidate,
        pattern,
        tag
    FROM (
        {{ patterns | indent(8) }}
    )
    UNION ALL
    SELECT
        probe,
        candidate,
        {{ pattern }} AS pattern,
        NULL AS tag
    FROM everyone
)

SELECT
    reached.probe,
    reached.true_score,
    reached.reach,
    found.candidate,
    1 AS n,
    reached.score
FROM found
INNER JOIN reached ON found.probe = reached.probe AND found.pattern = reached.pattern
WHERE coalesce(found.pattern >> found.tag = 1, found.pattern = 0)
