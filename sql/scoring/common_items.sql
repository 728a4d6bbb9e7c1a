-- One row per item that both sides have: its place among them, and the number of pairs that share it.
SELECT
    item,
    row_number() OVER (ORDER BY item) - 1 AS place,
    n_raw * n_anon AS n_pairs
FROM {{ dictionary }}
WHERE n_raw > 0 AND n_anon > 0
