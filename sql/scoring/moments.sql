-- One row: the mean and sample sd over all slices; both 0 when there is no pair.
WITH centre AS (
    SELECT sum(n * mean ORDER BY slice) / sum(n) AS overall FROM {{ parts }}
)

SELECT
    coalesce(min(overall), 0) AS mean,
    coalesce(sqrt(sum(squares + n * (mean - overall) ** 2 ORDER BY slice) / greatest(sum(n) - 1, 1)), 0) AS sd
FROM {{ parts }}
CROSS JOIN centre
