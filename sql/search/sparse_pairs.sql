-- One row per pair of an attacked group in the slice and a group of n candidates that shares an item with it.
WITH attacked AS (
    SELECT * FROM {{ probes }}
    WHERE leader BETWEEN {{ first }} AND {{ last }}
),

totals AS (
    {{ totals | indent(4) }}
)

SELECT
    attacked.leader AS probe,
    pool.leader AS candidate,
    pool.n,
    {{ distance }}::DOUBLE AS score
FROM totals AS {{ overlap }}
INNER JOIN attacked ON {{ overlap }}.{{ per }}_key = attacked.leader
INNER JOIN {{ pool }} AS pool ON {{ overlap }}.{{ other }}_key = pool.{{ pool_key }}
