-- One row per item: how many rows name it.
SELECT
    item,
    count(*) AS n_rows
FROM {{ events }}
GROUP BY item
