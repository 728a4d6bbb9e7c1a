-- One row: the rank test over all slices. z is NULL when every record's candidates all tie.
SELECT
    sum(gain ORDER BY slice) / sqrt(nullif(sum(variance ORDER BY slice), 0)) AS z,
    sum(rank_pct ORDER BY slice) / sum(n_records) AS mean_rank_pct,
    sum(share_ahead ORDER BY slice) / sum(n_records) AS share_ahead
FROM {{ parts }}
