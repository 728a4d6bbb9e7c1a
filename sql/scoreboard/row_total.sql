-- One row: the number of rows over all items.
SELECT coalesce(sum(n_rows), 0) AS n
FROM {{ sizes }}
