-- One row per attacked group in the slice: the sample sd of its scores, each sampled candidate standing for n.
WITH sums AS (
    SELECT
        probe,
        sum(n * score) / {{ n_candidates }} AS mean,
        sum(n * score * score) / {{ n_candidates }} AS mean_square
    FROM ({{ pairs }})
    GROUP BY probe
)

SELECT
    probe,
    sqrt(greatest(mean_square - mean * mean, 0) * {{ n_candidates }} / greatest({{ n_candidates }} - 1, 1)) AS sd
FROM sums
