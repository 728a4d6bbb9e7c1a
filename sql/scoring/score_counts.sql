-- One row per distinct score in a slice of the pairs, with the number of pairs that have it.
SELECT
    score,
    sum(n::BIGINT * n_attacked)::BIGINT AS n
FROM ({{ pairs }})
GROUP BY score
