-- One row: how many pairs of a RAW and a released event name the same item.
WITH raw_sizes AS (
    SELECT
        item,
        count(*) AS n
    FROM {{ raw }}
    GROUP BY item
)

SELECT coalesce(sum(raw_sizes.n), 0) AS n
FROM {{ anon }} AS anon
INNER JOIN raw_sizes ON anon.item = raw_sizes.item
