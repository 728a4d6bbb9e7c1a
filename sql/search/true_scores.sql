-- One row per attacked record, in order: its features, and its true pair's score (NULL when that is no candidate).
WITH attacked AS NOT MATERIALIZED (
    SELECT * FROM {{ featured }}
)

SELECT
    attacked.*,
    CASE WHEN pool.record IS NOT NULL THEN {{ distance }} END::DOUBLE AS true_score
FROM attacked
LEFT JOIN {{ truth }} AS truth ON attacked.record = truth.{{ per }}_record
LEFT JOIN {{ pool }} AS pool ON truth.{{ other }}_record = pool.record
{{ joins }}
ORDER BY attacked.record
