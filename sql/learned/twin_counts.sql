-- One row: how many different rows each side has, and whether any is on both.
SELECT
    count(DISTINCT row_key) FILTER (is_raw) AS n_distinct_raw,
    count(DISTINCT row_key) FILTER (NOT is_raw) AS n_distinct_anon,
    count(twin) > 0 AS exist
FROM {{ rows }}
