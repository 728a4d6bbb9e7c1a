-- One row per slice of the pairs: their number, mean and summed squared deviations from that mean.
WITH pairs AS MATERIALIZED (
    SELECT
        n::BIGINT * n_attacked AS n,
        score
    FROM ({{ pairs }})
),

centre AS (
    SELECT sum(n * score) / sum(n) AS mean FROM pairs
)

SELECT
    {{ number }} AS slice,
    sum(pairs.n)::DOUBLE AS n,
    min(centre.mean) AS mean,
    sum(pairs.n * (pairs.score - centre.mean) * (pairs.score - centre.mean)) AS squares
FROM pairs
CROSS JOIN centre
