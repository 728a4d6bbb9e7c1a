-- As counts.sql, for the ANON records in a slice of blocked pairs. A contained pair scores 0 there.
SELECT
    probe AS record,
    sum(n)::BIGINT AS n_candidates,
    sum(if(score = 0, n, 0))::BIGINT AS n_contained
FROM ({{ pairs }})
GROUP BY probe
