-- As true_scores.sql, for work that ignores the truth.
SELECT
    *,
    NULL::DOUBLE AS true_score
FROM {{ featured }}
