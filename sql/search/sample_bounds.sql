-- One row per attacked group in the slice, with the `reach` that a sample of the candidates allows.
WITH attacked AS MATERIALIZED (
    SELECT * FROM {{ probes }}
    WHERE place >= {{ start }} AND place < {{ stop }}
),

sampled AS (
    SELECT
        attacked.leader,
        min({{ distance }}::DOUBLE, {{ n_lowest }}) AS lowest
    FROM {{ sample }}
    CROSS JOIN attacked
    {{ joins }}
    GROUP BY attacked.leader
)

SELECT
    attacked.*,
    {{ reach }} AS reach
FROM attacked
INNER JOIN sampled ON attacked.leader = sampled.leader
