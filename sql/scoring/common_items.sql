-- One row per item that both sides have, with its place among them.
SELECT
    item,
    row_number() OVER (ORDER BY item) - 1 AS place
FROM {{ dictionary }}
WHERE n_raw > 0 AND n_anon > 0
