-- One row per candidate group in a slice of the pairs, with the number of pairs that it is in.
SELECT
    candidate,
    sum(n::BIGINT * n_attacked)::BIGINT AS n_pairs
FROM ({{ pairs }})
GROUP BY candidate
