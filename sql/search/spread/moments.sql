-- One row per attacked group in the slice: the mean and sample sd of its scores, each candidate weighing n.
WITH sums AS (
    SELECT
        probe,
        sum(n) AS total,
        sum(n * score) / total AS mean,
        sum(n * score * score) / total AS mean_square
    FROM ({{ pairs }})
    GROUP BY probe
)

SELECT
    probe,
    mean,
    sqrt(greatest(mean_square - mean * mean, 0) * {{ n_candidates }} / greatest({{ n_candidates }} - 1, 1)) AS sd
FROM sums
