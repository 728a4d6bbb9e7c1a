-- One row: the size of the scores and how much they vary, from a sample of the pairs.
-- A quantile, because one wild value must not make all the other scores tie.
SELECT
    coalesce(quantile_disc(abs(score), 0.9) FILTER (score <> 0 AND isfinite(score)), 0) AS scale,
    coalesce(sqrt(greatest(avg(score * score) - avg(score) * avg(score), 0)), 0) AS spread
FROM ({{ pairs }})
