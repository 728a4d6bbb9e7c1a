-- One row per pair of an attacked group in the slice and a group of n candidates. Lower scores are closer.
WITH attacked AS NOT MATERIALIZED (
    SELECT * FROM {{ probes }}
    WHERE place >= {{ start }} AND place < {{ stop }}
)

SELECT
    attacked.leader AS probe,
    attacked.n AS n_attacked,
    attacked.true_score,
    'Infinity'::DOUBLE AS reach,
    pool.leader AS candidate,
    pool.n,
    {{ distance }}::DOUBLE AS score
FROM {{ pool }} AS pool
CROSS JOIN attacked
{{ joins }}
